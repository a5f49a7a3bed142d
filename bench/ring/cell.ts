import type { RingView } from "../../rooms/ring/client.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import { simulate } from "../../loadtest/simulate/simulate.ts";

export interface Job {
  condition: Condition;
  trials: number;
  skills?: string[];
}

export interface Cell {
  trials: number;
  completed: number;
  /** By trial. One that is not completed counts as its limit. */
  timesS: number[];
  /** The mean over the trials. */
  forceJumpN: number;
  drops: number;
  /** Drops after a wait that ran its whole time, which is a stall of over 10 s. */
  timedOut: number;
  /** The share of the frames that showed a wait. */
  waiting: number;
}

/** Plays one condition's trials with the ring's bots. */
async function cell({ condition, trials: count, skills }: Job): Promise<Cell> {
  let [timedOut, waits, frameCount] = [0, 0, 0];
  const { trials } = await simulate({
    game: "ring",
    trials: count,
    skills,
    ...condition,
    onTrial({ frames }) {
      // Seat 1's link is clean, so it is shown what the server decides.
      const own = frames[0] as RingView[];
      frameCount += own.length;
      own.forEach(({ ring, drops }, i) => {
        const before = own[i - 1];
        if (ring.waiting) waits++;
        if (before?.ring.waiting && before.ring.waiting.leftS < 0.1 && drops > before.drops) timedOut++;
      });
    },
  });
  const sum = (name: string): number => trials.reduce((total, trial) => total + Number(trial[name]), 0);
  return {
    trials: count,
    completed: sum("completed"),
    timesS: trials.map(({ completionS }) => completionS),
    forceJumpN: sum("forceJumpN") / count,
    drops: sum("drops"),
    timedOut,
    waiting: waits / frameCount,
  };
}

/** Cells share a process, since loading and warming one up costs as much as six trials. */
export default async function cells(jobs: Job[]): Promise<Cell[]> {
  const played: Cell[] = [];
  for (const job of jobs) played.push(await cell(job));
  return played;
}
