import type { GameClient } from "../../client/net/game.ts";
import { Random } from "../../core/random.ts";
import type { Game } from "../../gamekit/game.ts";
import { findGame } from "../../rooms/index.ts";
import { STUDY_ROOM } from "../../schema/study.ts";
import { defineStudyRoom } from "../../study/server/room.ts";
import { TrialRun } from "../../study/server/trial.ts";
import type { Group, Setup } from "../../study/group.ts";
import type { ReadTrial } from "../../study/store/types.ts";
import { type LoadedKit, loadKit } from "../games/index.ts";
import { playTrial } from "../simulate/match.ts";
import { VirtualTime } from "../virtual/time.ts";

const JOIN_LIMIT_MS = 120_000;
/** How much a bot's threshold varies from trial to trial, as a share of it. */
const THRESHOLD_SD = 0.05;

/** A bot goes on for as long as it can finish, and notices what lies beyond its threshold. */
function verdictOn({ plan }: Group, { staircase, completed, seed }: ReadTrial): boolean {
  if (!plan.staircase || !staircase) return completed;
  const { starts, noticed } = plan.staircase.steps;
  const threshold = plan.bots.threshold ?? (Math.min(...starts) + Math.max(...starts)) / 2;
  return staircase.level > threshold * (1 + new Random(seed).normal(THRESHOLD_SD)) === (noticed === "higher");
}

async function play(group: Group, setup: Setup, game: Game, kit: LoadedKit, datagrams: boolean): Promise<void> {
  const { plan, header } = group;
  const time = await VirtualTime.start({ [STUDY_ROOM]: defineStudyRoom(game, datagrams) });
  try {
    const run = await time.wait(TrialRun.open(group, setup, (key) => setup.participants.indexOf(String(key)) + 1));
    const { room } = run;
    const joins = setup.participants.map(async (key, i): Promise<GameClient> => {
      const client = await kit.open(await time.client().joinById(room.roomId, { key }));
      const frame = client.frame.bind(client);
      client.frame = (localMs, input) => {
        const view = frame(localMs, input);
        run.recorder.view(i + 1, view);
        return view;
      };
      return client;
    });
    const clients = await time.wait(Promise.all(joins), JOIN_LIMIT_MS);
    room.trials.automatic = true;
    const { skills } = plan.bots;
    const seated = skills && setup.participants.map((id) => skills[header.participants.indexOf(id)] ?? skills.at(-1)!);
    const playing = playTrial(time, { room, clients }, kit, seated);
    // A trial that could not be stored never runs, and the disk's fault is the one to tell.
    const record = await playing.finally(() => run.save());
    run.close(kit.measure(record));
    run.save();
  } finally {
    await time.stop();
  }
}

/** Has bots play a group's remaining trials in virtual time. They answer no questionnaires. */
export async function pilotGroup(
  group: Group,
  onTrial?: () => void,
  game = findGame(group.plan.game),
  datagrams = false,
): Promise<void> {
  const kit = await loadKit(game);
  for (;;) {
    const { unjudged } = group;
    if (unjudged) group.record({ type: "verdict", trialId: unjudged.id, yes: verdictOn(group, unjudged) });
    const setup = group.next();
    if (!setup) return group.record({ type: "closed", reason: "finished" });
    group.checkWritable();
    await play(group, setup, game, kit, datagrams);
    const { status, id } = group.trials.at(-1)!;
    // The same seed would break it in the same way for ever.
    if (status === "broken") throw new Error(`A bot left trial ${id}.`);
    onTrial?.();
  }
}
