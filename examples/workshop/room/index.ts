import { AuthorityPlugin, GameRoom, type GameRoomConfig, REFERENCE, type TrialFields } from "colyseus-lagroom";
import { vec } from "colyseus-lagroom/schema";
import { z } from "zod";
import { FLOOR } from "../rules/layout.ts";
import { WorkshopState } from "../state.ts";
import { Toys } from "./toys.ts";
import { Umpire } from "./umpire.ts";

const rules = z.strictObject({
  /** A `casual` game goes to `points`, and leaves every toy free. The other two lock all but the table. */
  match: z.enum(["casual", "scored", "timed"]).default("casual"),
  points: z.int().min(1).max(99).default(11),
  seconds: z.int().min(5).max(1800).default(60),
});
type Rules = z.output<typeof rules>;

const WORKSHOP: GameRoomConfig<Rules> = {
  seats: { min: 2, max: 2, usual: 2 },
  netcodes: {
    adaptive: { scheme: "playout" },
    reference: { ...REFERENCE, scheme: "skipping", grabPolicy: "last-request" },
  },
  rules,
  bounds: { min: vec(-20, -2, -20), max: vec(20, 20, 20) },
  limitS: 3600,
};

/** A trial is one game of table tennis. */
export class WorkshopRoom extends GameRoom<WorkshopState, Rules> {
  readonly authority = this.use(new AuthorityPlugin());
  #umpire!: Umpire;
  #toys!: Toys;

  constructor() {
    super(WORKSHOP, new WorkshopState());
  }

  protected setUpRoom(): void {
    this.authority.addZone(FLOOR.id, { min: FLOOR.min, max: FLOOR.max });
    this.#umpire = new Umpire(this.state, this.authority, this.motion, this.trials);
    this.#toys = new Toys(this.state, this.authority, this.motion);
  }

  protected override onConfigure(): void {
    const { state, authority } = this;
    const { match, points, seconds } = this.settings.rules;
    [state.toPoints, state.forS] = match === "timed" ? [0, seconds] : [points, 0];
    this.#toys.allow(match === "casual");
    for (const id of state.shared.bodies.keys()) authority.setPolicy(id, this.netcode.grabPolicy ?? "earliest");
  }

  protected setUpTrial(): void {
    this.#umpire.reset(this.state.trial % 2 === 1 ? 1 : 2);
    this.#toys.reset();
  }

  protected override stepTrial(nowMs: number): void {
    const { forS, startAtMs } = this.state;
    if (forS > 0 && nowMs >= startAtMs + 1000 * forS) this.#umpire.callTime();
  }

  protected trialFields(): TrialFields {
    return { ...this.#umpire.fields(), seatBaskets: [...this.state.baskets] };
  }
}
