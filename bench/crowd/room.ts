// A crowd's room, and what its members do, in either version.
import type { Room } from "@colyseus/core";
import type { Room as ClientRoom } from "@colyseus/sdk";
import { Protocol } from "@colyseus/sdk";
import type { Session } from "../../client/net/index.ts";
import { socketEvents } from "../../core/colyseus/sdk.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { MESSAGE } from "../../schema/messages.ts";
import type { Figure } from "../motion/recordings.ts";
import { load, type Version } from "../versions.ts";

export const SEATS = 128;
const CODE_MASK = 0x1f;

/** A plain room with `MotionPlugin` and its default rates. With `delayMs`, every client is on a link that slow. */
export async function crowdRoom(version: Version, delayMs?: number): Promise<new () => Room> {
  const core = await load(version, "@colyseus/core");
  const { schema, t } = await load(version, "@colyseus/schema");
  const { MotionPlugin, SharedState } = await load(version, ".");
  const { ImpairmentPlugin } = await load(version, "./impairment");
  const State = schema({ shared: t.ref(SharedState) }, "CrowdState");
  return class extends core.Room {
    override state = new State();
    readonly #links = delayMs === undefined ? undefined : new ImpairmentPlugin();
    override plugins = { motion: new MotionPlugin({ seats: SEATS }), ...(this.#links && { links: this.#links }) };

    override onJoin({ sessionId }: { sessionId: string }): void {
      this.#links?.set(sessionId, { delayMs });
    }
  };
}

/** Has a client drop patches and frames undecoded, so that a hundred can share a process. It still acknowledges them. */
export function deafen(room: ClientRoom, session?: Session): void {
  const { original } = shadow(socketEvents(room.connection), "onmessage", (event: { data: ArrayBuffer }) => {
    const bytes = new Uint8Array(event.data);
    const code = bytes[0]! & CODE_MASK;
    if (code === Protocol.ROOM_DATA_BYTES && bytes[1] === MESSAGE.samples) session!.outbox.skim(bytes.subarray(2));
    else if (code !== Protocol.ROOM_STATE_PATCH) original(event);
  });
}

export function begin(session: Session, frameMs: number, { head, left, right }: Figure): void {
  session.begin(frameMs, { head, left: { pose: left }, right: { pose: right } });
}
