// What `authority.on` reports.
import type { Client } from "@colyseus/core";
import type { DropCause } from "../../netcode/authority/body.ts";
import { BodyState } from "../../schema/shared.ts";
import type { Vec3 } from "../../schema/vector.ts";

export interface BodyEvent {
  id: string;
  /** The body's state, which already shows the event. */
  body: BodyState;
  seat: number;
  /** Undefined if that player has gone. */
  client: Client | undefined;
}

export interface GrabEvent extends BodyEvent {
  /** The seat that held it last, or 0. */
  from: number;
  /** Whether the grabber saw it land after that seat let it go. */
  landed: boolean;
}

export interface HitEvent extends BodyEvent {
  /** The id of the held body that struck it or of the free one that it ran into, or undefined for a bare hand. */
  other: string | undefined;
  /** How fast the two came together, as the striker's client reports it. */
  speedMps: number;
}

/** `seat` is the one that last touched the body, or 0. The body may have moved on since it crossed. */
export interface ZoneEvent extends BodyEvent {
  zone: string;
  /** The unit vector along which it crossed. It is zero if the body did not travel there, as when the room placed it. */
  heading: Vec3;
}

export interface AuthorityEvents {
  grab(event: GrabEvent): void;
  /** Follows `grab` when a released body is taken before it lands. */
  catch(event: GrabEvent): void;
  /** Its holder's other hand has taken hold too, or one of the two has let go. */
  regrip(event: BodyEvent): void;
  /** `untracked`: its client says that the hand's tracking had a gap, so this may not be the throw that was meant. */
  release(event: BodyEvent & { untracked?: boolean }): void;
  /** `seat` struck it, or last touched it before it ran into another free body. */
  hit(event: HitEvent): void;
  /** Its origin has entered a zone, and no delayed player can undo that. */
  enter(event: ZoneEvent): void;
  leave(event: ZoneEvent): void;
  /**
   * A released body landed (`missed`), or its holder was `silent` for 10 s or `left`. `seat` is who had it. A landing is
   * told once every player has been shown it, while the body may still be rolling.
   */
  drop(event: BodyEvent & { cause: DropCause }): void;
  rest(event: BodyEvent): void;
  /** It has settled into a socket. `seat` is 0 if the room put it there. */
  socket(event: BodyEvent & { socket: string }): void;
  /** It has left a socket. `seat` is 0 if the room moved or removed it, or removed the socket. */
  unsocket(event: BodyEvent & { socket: string }): void;
  /** It left the world, and is back where it was added. `seat` is who had it. */
  return(event: BodyEvent): void;
}

export const EVENTS: (keyof AuthorityEvents)[] = [
  "grab",
  "catch",
  "regrip",
  "release",
  "hit",
  "enter",
  "leave",
  "drop",
  "rest",
  "socket",
  "unsocket",
  "return",
];
