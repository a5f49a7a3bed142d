import { sum } from "simple-statistics";
import { firePhysics, type FireView } from "../../rooms/fire/client.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ownerOf } from "../../rooms/fire/rules/layout.ts";
import { nominalDelays } from "../../impairment/index.ts";
import type { FireRoom } from "../../rooms/fire/room.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import { readMotion } from "../../schema/shared.ts";
import { simulate } from "../../loadtest/simulate/simulate.ts";
import { Parabola } from "../throws/arc.ts";
import { type Arc, arcErrorsM, excessJumpM, sameStory, throwersFlightsS, trueFlight } from "./measures.ts";
import { attachPredict, drawWithPredict, type SmoothingOptions } from "./predict.ts";

export interface Job {
  condition: Condition;
  trials: number;
  predict?: SmoothingOptions;
}

export interface Cell {
  trials: number;
  completed: number;
  completionS: number;
  /** The mean over trials of the configured player-to-player delays of their hand-offs, added up. */
  handOffS: number;
  throws: number;
  drops: number;
  ghostDrops: number;
  sameStory: number;
  excessJumpM: number;
  arcErrorM: number;
  /** The mean time for which a thrower sees a caught throw in no hand. */
  throwersFlightS: number;
  /** How old the other players' avatars are when drawn. */
  avatarAgeMs: number;
}

/** Plays one condition, and sums its measures up. */
export default async function run({ condition, trials: count, predict }: Job): Promise<Cell> {
  const physics = await firePhysics();
  if (predict) drawWithPredict(predict);
  const [errorsM, agesMs, jumpsM, handOffsS]: [number[], number[], number[], number[]] = [[], [], [], []];
  const flightsS: number[] = [];
  let arcs: Arc[] = [];
  let agreed = 0;
  const { trials } = await simulate({
    game: "fire",
    ...condition,
    trials: count,
    onMatch(match) {
      const room = match.room as unknown as FireRoom;
      arcs = [];
      room.authority.on("release", ({ body }) => {
        const launch = readMotion(body);
        const parabola = new Parabola(launch.position, launch.velocity);
        arcs.push({ atMs: body.atMs, steps: trueFlight(physics, body.kind, launch), parabola });
      });
      if (predict) attachPredict(match, predict);
      const { session } = match.clients[1]!;
      scheduler.every(97, () => room.state.phase === "playing" && agesMs.push(session.nowMs - session.timeOf(3)));
    },
    onTrial(record) {
      const frames = record.frames as FireView[][];
      const { state, settings } = record.room as unknown as FireRoom;
      const delays = [...state.order].map((location) => nominalDelays(settings.links[ownerOf(location) - 1] ?? {}));
      handOffsS.push(sum(delays.slice(1).map(({ downMs }, i) => delays[i]!.upMs + downMs)) / 1000);
      errorsM.push(...arcErrorsM(frames, arcs));
      jumpsM.push(excessJumpM(frames, arcs));
      flightsS.push(...throwersFlightsS(frames));
      agreed += Number(sameStory(frames));
    },
  });
  const total = (field: string): number => sum(trials.map((trial) => Number(trial[field])));
  return {
    trials: count,
    completed: total("completed"),
    completionS: total("completionS") / count,
    handOffS: sum(handOffsS) / count,
    throws: total("throws"),
    drops: total("drops"),
    ghostDrops: total("ghostDrops"),
    sameStory: agreed,
    excessJumpM: Math.max(...jumpsM),
    arcErrorM: Math.sqrt(sum(errorsM.map((errorM) => errorM ** 2)) / errorsM.length),
    throwersFlightS: sum(flightsS) / flightsS.length,
    avatarAgeMs: sum(agesMs) / agesMs.length,
  };
}
