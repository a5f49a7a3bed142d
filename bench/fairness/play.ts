import { measure } from "../../client/net/effects/meter.ts";
import { lag } from "../../client/net/effects/motion.ts";
import { stylusLag } from "../../client/net/effects/stylus.ts";
import type { ScoredView } from "../../client/net/scored/client.ts";
import { tipOf } from "../../gamekit/stylus.ts";
import type { Link } from "../../impairment/index.ts";
import { simulate, type SimulateOptions } from "../../loadtest/simulate/simulate.ts";
import type { CubesView } from "../../rooms/cubes/client.ts";
import type { ScoredState } from "../../schema/scored.ts";
import { dominantHand } from "../../schema/tracks.ts";
import { add, type Vec3 } from "../../schema/vector.ts";
import { adopt, type Conduct } from "./conduct.ts";
import { type Reach, reachesOf } from "./reaches.ts";
import { type Played, roundsOf } from "./rounds.ts";

/** One seed's trial, or the mean of its trials with the links passed round the seats. */
export interface Outcome {
  /** The scores on the clean link, on the worst, and in all. */
  better: number;
  worse: number;
  total: number;
  /** The largest of the styluses' lags. */
  lagMs: number;
  /** The furthest that a player's own cube was drawn behind their hand, its spring included. */
  cubeLagMs: number;
  /** By link, from the clean one to the worst. */
  reaches: Reach[][];
  /** In a race under `adaptive`: the rounds that players lost, and each turn's wins on the worst link. */
  lost: Played[];
  won: (Played & { judgedMs: number })[][];
}

export interface Duel extends Pick<SimulateOptions, "rules" | "netcode" | "scheme"> {
  game: string;
  /** The worst link. One player's is clean. */
  link: Link;
  /** The links of any further players. */
  between?: Link[];
  /** The skill of the bot on the worst link. */
  skill?: string;
  /** How the client on the worst link, and then the others, depart from the game's own. */
  conducts?: [worst: Conduct[], others: Conduct[]];
  seeds: number;
  /** Plays each seed with the worst link in every seat, so that a bot's luck falls on all links alike. */
  everySeat?: boolean;
}

function realTip({ avatars, seat }: CubesView): Vec3 | undefined {
  const avatar = avatars.find((other) => other.seat === seat);
  return avatar && tipOf(avatar[dominantHand(avatar)]);
}

function drawnGrip({ cubes, seat }: CubesView): Vec3 | undefined {
  const cube = cubes.find((other) => other.seat === seat);
  return cube?.held ? add(cube.position, cube.grip) : undefined;
}

const stylusLagMs = (frames: ScoredView[]): number => measure(stylusLag(), frames) ?? 0;
const cubeLagMs = (frames: CubesView[]): number => measure(lag(realTip, drawnGrip), frames) ?? 0;

export async function duel(given: Duel): Promise<Outcome[]> {
  const { link, between = [], skill = "usual", seeds, everySeat, conducts, ...options } = given;
  const links = [{}, ...between, link];
  const [seats, turns] = [links.length, everySeat ? links.length : 1];
  const outcomes = Array.from({ length: seeds }, (): Outcome => {
    return { better: 0, worse: 0, total: 0, lagMs: 0, cubeLagMs: 0, reaches: links.map(() => []), lost: [], won: [] };
  });
  for (let turn = 0; turn < turns; turn++) {
    const linkOf = links.map((_, seat) => (seat + turn) % seats);
    await simulate({
      ...options,
      seats,
      links: linkOf.map((at) => links[at]!),
      skills: linkOf.map((at) => (at === seats - 1 ? skill : "usual")),
      trials: seeds,
      onMatch: ({ clients }) =>
        linkOf.forEach((at, seat) => adopt(clients[seat]!, conducts?.[at === seats - 1 ? 0 : 1])),
      onTrial({ result, frames, room }, trial) {
        const [outcome, scores] = [outcomes[trial - 1]!, result.fields.scores as number[]];
        linkOf.forEach((at, seat) => {
          const [points, seen] = [scores[seat]! / turns, frames[seat] as CubesView[]];
          outcome.total += points;
          if (at === 0) outcome.better += points;
          if (at === seats - 1) outcome.worse += points;
          outcome.lagMs = Math.max(outcome.lagMs, stylusLagMs(seen));
          if (options.game === "cubes") outcome.cubeLagMs = Math.max(outcome.cubeLagMs, cubeLagMs(seen));
          outcome.reaches[at]!.push(...reachesOf(seen));
          const { winners, winningMs } = room.state as ScoredState;
          if (options.scheme) return;
          const rounds = roundsOf(seen).filter(({ round }) => winners[round]);
          outcome.lost.push(...rounds.filter(({ round }) => winners[round] !== seat + 1));
          const won = rounds.filter(({ round }) => winners[round] === seat + 1);
          if (at === seats - 1) outcome.won.push(won.map((one) => ({ ...one, judgedMs: winningMs[one.round]! })));
        });
      },
    });
  }
  return outcomes;
}

/** One process's part of the suite. */
export default async function playAll(duels: Duel[]): Promise<Outcome[][]> {
  const played: Outcome[][] = [];
  for (const one of duels) played.push(await duel(one));
  return played;
}
