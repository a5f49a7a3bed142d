import { openStage, type Setting } from "./stage.ts";
import { defineRoom, matchMaker } from "@colyseus/core";
import type { Session } from "../../client/net/session.ts";
import { Random } from "../../core/random.ts";
import { drive } from "../../gamekit/bots/drive.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import type { RingView } from "../../rooms/ring/client.ts";
import { RingRoom } from "../../rooms/ring/room.ts";

export interface Carried {
  /** Of each trial that was completed. */
  timesS: number[];
  /** How long each of the others had run when it, or the cell, ended. */
  unfinishedS: number[];
  /** The shares of the drawn frames in which the ring was waiting, and in which the client was on the channel. */
  waiting: number;
  onChannel: number;
}

/** The ring's bots play trial after trial in each room, for as long as the cell lasts. */
export default async function ring(setting: Setting & { rooms: number }): Promise<Carried> {
  const kit = await loadKit("ring");
  const stage = await openStage(setting, { ring: defineRoom(RingRoom, { datagrams: setting.datagrams }) });
  const [timesS, unfinishedS]: [number[], number[]] = [[], []];
  let [frames, waits, onChannel] = [0, 0, 0];
  const rooms: GameRoom[] = [];
  const sessions: Session[] = [];
  let waited = 0;
  const starts: (() => void)[] = [];
  for (let seed = 1; seed <= setting.rooms; seed++) {
    const { roomId } = await stage.wait(matchMaker.createRoom("ring", {}));
    const room = matchMaker.getLocalRoomById(roomId) as GameRoom;
    room.configure({ seed });
    room.trials.events.on("result", ({ completed, completionS }) =>
      (completed ? timesS : unfinishedS).push(completionS),
    );
    rooms.push(room);
    for (const seat of [1, 2]) {
      const client = await stage.wait(kit.open(await stage.wait(stage.client().joinById(roomId, { seat }))));
      sessions.push(client.session);
      const random = new Random(`${seed}/${seat}`);
      const onFrame = (view: unknown): void => {
        if ((view as RingView).phase !== "playing") return;
        frames++;
        if ((view as RingView).ring.waiting) waits++;
        if (client.session.path === "datagrams") onChannel++;
      };
      starts.push(() => drive(client, kit.bot(random), { onFrame, phase: random.uniform() }));
    }
  }
  do await stage.advance(500);
  while (setting.datagrams && sessions.some(({ path }) => path !== "datagrams") && ++waited < 60);
  stage.impair(rooms.map(({ roomId }) => roomId));
  for (const start of starts) start();
  await stage.advance(1000 * setting.seconds);
  for (const { state, motion } of rooms)
    if (state.phase === "playing") unfinishedS.push((motion.nowMs - state.startAtMs) / 1000);
  return { timesS, unfinishedS, waiting: waits / frames, onChannel: onChannel / frames };
}
