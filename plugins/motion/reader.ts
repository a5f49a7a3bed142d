import type { Client } from "@colyseus/core";
import type { Act } from "../../schema/messages.ts";
import type { Sample } from "../../schema/stream.ts";
import { refuse } from "../guard/refusals.ts";
import type { Fanout } from "./fanout.ts";
import type { Intake } from "./intake.ts";
import type { Patches } from "./patches.ts";
import type { Player } from "./player.ts";

/** What the room does about the things that are read. */
export interface ReaderHost {
  /** Something has happened, so the room is not idle. */
  stir(): void;
  /** Something has happened that needs the very next tick. */
  alert(): void;
  sample(player: Player, sample: Sample): void;
  act(client: Client, act: Act): void;
}

/** Reads clients' messages of samples and acts, and passes on a change of buttons without waiting for the turn. */
export class Reader {
  /** Whether there are ticks between turns that take no samples. */
  halved = false;
  /** The seats whose buttons have been passed on at once since the last tick. Their next change waits for the turn. */
  readonly #hurried: number[] = [];
  /** The seats that follow such a change with a sample for the next tick between two turns. */
  readonly #followed: number[] = [];

  constructor(
    readonly intake: Intake,
    readonly fanout: Fanout,
    readonly patches: Patches,
    readonly host: ReaderHost,
  ) {}

  /** Whether a seat's sample waits for the next tick between two turns. */
  get following(): boolean {
    return this.#followed.length > 0;
  }

  /** Reads a frame of samples that came at the room time `cameMs`. */
  samples(client: Client, frame: Uint8Array, cameMs: number): void {
    const pressed = this.#readFrame(client, frame, cameMs);
    if (pressed) this.#hurry(pressed);
  }

  /** A room without bodies gets these messages too, since a frame that must not wait in a busy room comes in one. */
  acts(client: Client, message: Uint8Array, cameMs: number): void {
    this.host.alert();
    let pressed: Player | undefined;
    for (const part of this.intake.decodeActs(client, message)) {
      if (!(part instanceof Uint8Array)) this.host.act(client, part);
      // In a busy room, the press goes out in the same write as the grab or the throw that it made.
      else if (this.fanout.busy) pressed = this.#readFrame(client, part, cameMs) ?? pressed;
      else this.samples(client, part, cameMs);
    }
    if (pressed) this.#hurry(pressed);
  }

  /** Call it as a tick begins, once all that waited for it has been read. */
  startTick(): void {
    if (this.#hurried.length > 0) this.#hurried.length = 0;
  }

  /** Passes on the samples that follow a change of buttons. */
  sendFollowing(nowMs: number): void {
    while (this.#followed.length > 0) this.fanout.hurrySeat(nowMs, this.#followed.pop()!);
  }

  /** Returns the sender if their buttons have changed. */
  #readFrame(client: Client, frame: Uint8Array, cameMs: number): Player | undefined {
    const receiver = this.fanout.receiverOf(client);
    if (!receiver) return undefined;
    if (frame.length === 0) return void (receiver.listening = false);
    const sent = this.intake.decode(client, receiver.stream, frame);
    if (sent.length === 0) return undefined;
    const { player } = receiver;
    if (!player) return void refuse(client, { reason: "not-allowed", message: "A spectator cannot send samples." });
    this.host.stir();
    // A player who was away is shown as back at the very next tick.
    if (player.away) this.host.alert();
    // If the server has stalled since the frame came, the player has been excused up to a later time.
    const nowMs = Math.max(cameMs, player.heardMs);
    let pressed = false;
    for (const sample of this.intake.check(player, sent, nowMs)) {
      if (this.fanout.add(sample, nowMs)) pressed = true;
      this.host.sample(player, sample);
    }
    return pressed ? player : undefined;
  }

  /** Passes on a change of buttons, behind any patch that is owed. */
  #hurry({ seat, heardMs }: Player): void {
    if (this.#hurried.includes(seat)) return;
    this.#hurried.push(seat);
    const { busy } = this.fanout;
    if (this.halved && !busy && !this.#followed.includes(seat)) this.#followed.push(seat);
    this.host.alert();
    if (busy && !this.fanout.hasNeighbour(seat)) return;
    if (this.patches.owed) this.patches.send();
    this.fanout.hurrySeat(heardMs, seat);
  }
}
