import {
  arrivalMs,
  type BodyView,
  type GameView,
  type Input,
  ScoredClient,
  type ScoredView,
  type Session,
  Verdicts,
} from "../../api/client.ts";
import { distance, Quat, sharesOf, tipOf, Vec3 } from "../../api/schema.ts";
import { Cube, forceOn, missM, NEAR_M, TRAIL_MS } from "./rules/cube.ts";
import { restOf, TARGET, targetOf, TARGETS } from "./rules/layout.ts";
import { type CubeSample, type CubesState, cubeTrack, roundTrack, servedTracks } from "./state.ts";

export interface CubesView extends ScoredView {
  /** One for each player. They are in `bodies` too. */
  cubes: (CubeSample & { seat: number })[];
  target?: { round: number; position: Vec3 };
  /** By seat, from 0. */
  shares: number[];
}

export class CubesClient extends ScoredClient<CubesState, CubesView> {
  #own: { trial: number; cube: Cube } | undefined;
  readonly #verdicts = new Verdicts((round) => targetOf(this.state.seed, round));
  #drawn: CubeSample | undefined;
  #target: CubesView["target"];
  /** Where one's own tip was a frame ago. */
  #lastTip: Vec3 | undefined;

  forceAt(tip: Vec3): Vec3 {
    return forceOn(tip, this.#drawn);
  }

  protected play(input: Input | undefined, view: GameView): CubesView {
    const { session, state } = this;
    const styluses = this.hands(view).map(({ seat, hand }) => ({ seat, hand, tip: tipOf(hand) }));
    const tip = styluses.find(({ seat }) => seat === view.seat)?.tip;
    this.#aim();
    if (!state.served && input) this.#simulate(view, tip);
    const cubes = view.players.map(({ seat }) => {
      const own = seat === view.seat ? this.#own?.cube.sample : undefined;
      const cube = state.served
        ? session.source(0).read(servedTracks[seat - 1]!)
        : (own ?? session.source(seat).read(cubeTrack));
      return { seat, ...(cube ?? { position: restOf(seat), grip: Vec3.ZERO, held: false }) };
    });
    this.#drawn = cubes.find(({ seat }) => seat === view.seat);
    const bodies = cubes.map(({ seat, position, held }): BodyView => {
      const pose = { position, rotation: Quat.IDENTITY };
      return { id: `cube${seat}`, kind: "cube", pose, mode: held ? "held" : "rest", holder: held ? seat : 0 };
    });
    const standing = this.standing(view);
    const [shares, force] = [sharesOf(standing.scores), this.forceAt(tip ?? Vec3.ZERO)];
    const claims = this.#verdicts.update(
      state,
      view,
      this.contests.pending(TARGETS),
      this.contests.earlyVerdicts(TARGETS),
      this.contests.givenWay(TARGETS),
    );
    return Object.assign(view, standing, { styluses, cubes, bodies, target: this.#target, claims, shares, force });
  }

  #simulate({ seat, trial }: GameView, tip: Vec3 | undefined): void {
    if (this.#own?.trial !== trial) this.#own = { trial, cube: new Cube(seat) };
    const { cube } = this.#own;
    cube.step(this.session.stepMs / 1000, tip);
    this.session.outbox.write(cubeTrack, cube.sample);
    const [from, target] = [this.#lastTip, this.#target?.position];
    this.#lastTip = tip;
    if (target && from && tip && cube.held && distance(tip, target) <= NEAR_M)
      this.contests.approach(TARGETS, TRAIL_MS + arrivalMs(from, tip, this.session.stepMs, target, TARGET.toleranceM));
    if (!this.#target || missM(cube.previous, cube.position, this.#target.position) > 0) return;
    this.#verdicts.claimed(this.#target.round, this.contests.claim(TARGETS));
    this.#aim();
  }

  #aim(): void {
    const { served, seed, phase } = this.state;
    const round = (served ? this.session.source(0).read(roundTrack)?.round : this.contests.round(TARGETS)) ?? -1;
    if (round < 0 || phase === "results") this.#target = undefined;
    else if (round !== this.#target?.round) this.#target = { round, position: targetOf(seed, round) };
  }
}

export default async function load(): Promise<(session: Session) => CubesClient> {
  return (session) => new CubesClient(session);
}
