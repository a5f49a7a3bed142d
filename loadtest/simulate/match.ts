import { CloseCode, matchMaker } from "@colyseus/core";
import { z } from "zod";
import type { GameClient } from "../../client/net/game.ts";
import type { GameView } from "../../client/net/view.ts";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { Random } from "../../core/random.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import type { TrialResult } from "../../gamekit/room/trials.ts";
import { drive } from "../../gamekit/bots/drive.ts";
import type { LoadedKit } from "../games/index.ts";
import { type TrialRecord, unclaim } from "../../gamekit/bots/kit.ts";
import type { VirtualTime } from "../virtual/time.ts";

/** Lobby and countdown on the slowest links. */
const START_LIMIT_MS = 120_000;
const BAD_LINK = "A link lets too little through: give it less loss or delay, or a higher rate.";

export interface Match {
  room: GameRoom;
  /** By seat, from 0. Nothing runs their frames yet. */
  clients: GameClient[];
}

function requireKit(kit: LoadedKit): void {
  if (typeof kit?.open !== "function") throw new LagroomError("The kit must be what `await loadKit(game)` gives.");
}

/** Creates a room in virtual time, under a condition, and joins a client to each seat. */
export async function openMatch(
  time: VirtualTime,
  roomName: string,
  kit: LoadedKit,
  condition: Condition,
): Promise<Match> {
  requireKit(kit);
  parse("condition", z.object(), condition);
  const { roomId } = await time.wait(matchMaker.createRoom(roomName, {}));
  const room = time.room<GameRoom>(roomId);
  room.configure(condition);
  const waiting = new Set(Array.from({ length: room.settings.seats }, (_, i) => i + 1));
  const joins = [...waiting].map(async (seat) => {
    const client = await kit.open(await time.client().joinById(roomId, { seat }));
    waiting.delete(seat);
    return client;
  });
  const clients = await time.wait(Promise.all(joins), START_LIMIT_MS).catch((cause: unknown) => {
    // The SDK gives a code to each way in which a connection fails. Anything else is a fault of ours.
    if (!(cause instanceof LagroomError) && !(cause instanceof Error && "code" in cause)) throw cause;
    throw new LagroomError(`Seat ${[...waiting].join(" and ")} could not join. ${BAD_LINK}`, { cause });
  });
  return { room, clients };
}

/** Has bots play one trial in a match, and returns what each was shown. `skills` is by seat; the last one repeats. */
export async function playTrial(
  time: VirtualTime,
  { room, clients }: Match,
  kit: LoadedKit,
  skills: string[] = [],
): Promise<TrialRecord> {
  requireKit(kit);
  if (!room || !clients) throw new LagroomError("playTrial needs a match, as `await openMatch(...)` gives.");
  parse("skills", z.array(z.enum(kit.skills ?? ["usual"])), skills);
  const trial = room.state.trial + 1;
  const frames = clients.map((): GameView[] => []);
  const finished = new Set<number>();
  let result: TrialResult | undefined;
  let cutOff = false;
  const stops = clients.flatMap((client, i) => {
    const random = new Random(room.settings.seed).fork(`bot ${i + 1}/${trial}`);
    const onFrame = (view: GameView): void => {
      if (view.trial !== trial || finished.has(i)) return;
      if (view.phase === "playing") frames[i]!.push(view);
      else if (view.phase === "results") finished.add(i);
    };
    const refused = ({ act }: { act?: number }): void => unclaim(frames[i]!, act === undefined ? [] : [act]);
    client.session.room.onLeave((code) => {
      cutOff ||= code !== CloseCode.CONSENTED && !finished.has(i);
      finished.add(i);
    });
    const bot = kit.bot(random, skills[i] ?? skills.at(-1));
    return [drive(client, bot, { onFrame, phase: random.uniform() }), client.session.events.on("refused", refused)];
  });
  stops.push(room.trials.events.on("result", (ended) => (result ??= ended)));
  const until = (done: () => boolean, limitMs: number, problem: string): Promise<void> =>
    time.until(done, limitMs).catch((cause: unknown) => {
      const late = cause instanceof LagroomError && cause.message.startsWith("Still waiting");
      throw late ? new LagroomError(`${problem} ${BAD_LINK}`, { cause }) : cause;
    });
  try {
    await until(() => room.trials.running, START_LIMIT_MS, "The trial did not start.");
    const limitMs = START_LIMIT_MS + room.game.limitS * 1000;
    await until(() => finished.size === clients.length, limitMs, "A seat never saw the trial end.");
  } finally {
    for (const stop of stops) stop();
  }
  result ??= { trial, completed: false, completionS: 0, fields: {} };
  // A room keeps a lost player's seat, and so may run to its end without them.
  return { result: { ...result, completed: result.completed && !cutOff }, frames, room };
}
