import {
  type GameView,
  type Input,
  ScoredClient,
  type ScoredView,
  type Session,
  type StylusView,
  Verdicts,
} from "../../api/client.ts";
import { tipOf, Vec3 } from "../../api/schema.ts";
import { type Balloon, balloonAt, bottomOf, bursts, type Dent, forceOf, press } from "./rules/dent.ts";
import { type Estimates, estimates } from "./rules/estimates.ts";
import { balloonOf, BUILDS, CENTRES, contestOf } from "./rules/layout.ts";
import { type BalloonState, kindOf } from "./state.ts";

export interface BalloonShown extends Balloon {
  /** The seats whose turn it is to burst it. To the others it is thin air. */
  due: number[];
  dents: Dent[];
  /** Rises by one each time that it bursts. */
  pops: number;
}

export interface BalloonView extends ScoredView {
  /** From the left. */
  balloons: BalloonShown[];
  /** Both players go for the same balloon. */
  shared?: boolean;
  /** Counts the balloons that one has been given to burst, from 0. Undefined while there is none. */
  round?: number;
  /** In the results: what the paper's regressions expect people to say. */
  estimates: Estimates;
}

/** One stylus and the balloon that it goes for. Before a trial there is a balloon to try, but no round. */
interface Push {
  round?: number;
  index?: number;
  dent?: Dent;
  tip?: Vec3;
}

/** A dent that has this share of a burst's depth may ask for the right of way. */
const NEAR_SHARE = 0.75;

export class BalloonClient extends ScoredClient<BalloonState, BalloonView> {
  readonly #pushes: Push[] = [{}, {}];
  readonly #pops = CENTRES.map(() => 0);
  readonly #verdicts = new Verdicts((round) => CENTRES[balloonOf(this.state, 1, round)]!);

  forceAt(tip: Vec3): Vec3 {
    const { index, dent, tip: from } = this.#pushes[this.session.seat - 1] ?? {};
    if (index === undefined || !from) return Vec3.ZERO;
    return forceOf(this.#balloon(index), tip === from ? dent : press(this.#balloon(index), dent, from, tip));
  }

  protected play(_: Input | undefined, view: GameView): BalloonView {
    const { state, contests } = this;
    const standing = this.standing(view);
    const race = contestOf(true, view.seat);
    const turn = (): void => this.#turn(view, standing.leftS > 0);
    turn();
    const styluses = this.hands(view).map(({ seat, hand }): StylusView => {
      const push = this.#pushes[seat - 1]!;
      const [from = tipOf(hand), tip] = [push.tip, tipOf(hand)];
      push.tip = tip;
      if (push.index === undefined) return { seat, hand, tip };
      const balloon = this.#balloon(push.index);
      const [lastDepth = 0, dent] = [push.dent?.depth, (push.dent = press(balloon, push.dent, from, tip))];
      if (seat === view.seat && dent && dent.depth > Math.max(lastDepth, NEAR_SHARE * balloon.burstDepth)) {
        const steps = (balloon.burstDepth - dent.depth) / (dent.depth - lastDepth);
        if (steps > 0) contests.approach(race, steps * this.session.stepMs);
      }
      if (seat === view.seat && push.round !== undefined && bursts(balloon, dent)) {
        const reactionMs = contests.claim(contestOf(state.sharedBalloons, seat));
        if (state.sharedBalloons) this.#verdicts.claimed(push.round, reactionMs);
        turn();
      }
      return { seat, hand, tip: push.dent ? bottomOf(balloon, push.dent) : tip };
    });
    // Nobody else can take one's own balloons, so they count before the server has answered.
    if (view.seat > 0 && !state.sharedBalloons)
      standing.scores[view.seat - 1]! += contests.pending(contestOf(false, view.seat));
    const balloons = CENTRES.map((_, index): BalloonShown => {
      const due = [1, 2].filter((seat) => this.#pushes[seat - 1]!.index === index);
      const dents = due.flatMap((seat) => this.#pushes[seat - 1]!.dent ?? []);
      return Object.assign(this.#balloon(index), { due, dents, pops: this.#pops[index]! });
    });
    const { round, tip = Vec3.ZERO } = this.#pushes[view.seat - 1] ?? {};
    const force = this.forceAt(tip);
    const known = view.phase === "results" && state.lagsMs.length > 0;
    const shared = state.sharedBalloons;
    const claims = this.#verdicts.update(
      state,
      view,
      contests.pending(race),
      contests.earlyVerdicts(race),
      contests.givenWay(race),
    );
    return Object.assign(view, standing, {
      styluses,
      balloons,
      shared,
      claims,
      round,
      force,
      estimates: known ? estimates(state) : {},
    });
  }

  /** Gives each stylus the balloon of its round. The one before has burst, unless the time is up. */
  #turn({ phase, seat: own }: GameView, inTime: boolean): void {
    const { state, contests } = this;
    // A shared balloon bursts as the rival's stylus leaves it, since one's own leaves sooner after giving way.
    const last = own === 1 && state.seats > 1 ? 2 : 1;
    this.#pushes.forEach((push, i) => {
      const seat = i + 1;
      const id = contestOf(state.sharedBalloons, seat);
      const shown = contests.round(id);
      const round = contests.givenWay(id).find((left) => left.seat === seat)?.round ?? shown;
      if (round !== undefined && round === push.round) return;
      const burst = push.round !== undefined && inTime && phase === "playing" && (round ?? Infinity) > push.round;
      if (burst && (seat === last || !state.sharedBalloons)) this.#pops[push.index!]!++;
      const trying = phase === "lobby" ? balloonOf({ sharedBalloons: false, seed: 0 }, seat, 0) : undefined;
      const index = seat > state.seats ? undefined : round === undefined ? trying : balloonOf(state, seat, round);
      if (round !== push.round || index !== push.index) Object.assign(push, { round, index, dent: undefined });
    });
  }

  #balloon(index: number): Balloon {
    return balloonAt(CENTRES[index]!, BUILDS[kindOf(this.state)], this.state.burstN);
  }
}

export default async function load(): Promise<(session: Session) => BalloonClient> {
  return (session) => new BalloonClient(session);
}
