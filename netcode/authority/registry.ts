import type { Bounds, Vec3 } from "../../schema/vector.ts";
import type { Platform } from "../platform/deck.ts";
import type { Body, Witness } from "./body.ts";
import type { Socket } from "./sockets.ts";

export interface ArbiterOptions {
  bounds: Bounds;
  witnesses(): Witness[];
  /** A question for the room, which should change nothing. */
  canGrab(seat: number, body: Body, atMs: number): boolean;
  canStrike(seat: number, body: Body, atMs: number, other: string | undefined): boolean;
  canShove(seat: number, body: Body, atMs: number, other: string): boolean;
  /** Whether a seat has been asked to move what lies at `position`, since its support has gone or a platform comes. */
  mayTopple(seat: number, position: Vec3): boolean;
}

const lives = ({ connected, link }: Witness, body: Body, nowMs: number): boolean =>
  connected && link.silenceMs(nowMs) <= body.silenceMs + link.rttMs;

/** What the arbiter and its parts know of the room: its bodies, platforms, sockets and players. */
export class Registry {
  readonly bodies = new Map<string, Body>();
  readonly platforms = new Map<string, Platform>();
  readonly sockets = new Map<string, Socket>();
  /** The bodies that move or have pending grabs. Only these need `step` and `review` at each tick. */
  readonly active = new Set<Body>();

  constructor(readonly options: ArbiterOptions) {}

  has(body: Body): boolean {
    return this.bodies.get(body.id) === body;
  }

  witness(seat: number): Witness | undefined {
    return this.options.witnesses().find((witness) => witness.seat === seat);
  }

  isLive(body: Body, seat: number, nowMs: number): boolean {
    const witness = this.witness(seat);
    return witness !== undefined && lives(witness, body, nowMs);
  }

  /** The players who are connected, and have not been silent for longer than this body allows. */
  live(body: Body, nowMs: number): Witness[] {
    return this.options.witnesses().filter((witness) => lives(witness, body, nowMs));
  }
}
