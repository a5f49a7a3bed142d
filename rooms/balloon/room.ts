import { z } from "zod";
import { avatarTrack, timingOf, tipOfAvatar } from "../../api/schema.ts";
import { type GameRoomConfig, type Player, REFERENCE, SCORED, ScoredRoom, type TrialFields } from "../../api/server.ts";
import { balloonAt } from "./rules/dent.ts";
import { estimates } from "./rules/estimates.ts";
import { burstAtMs, FRESH_MS, QUICKEST_MS } from "./rules/evidence.ts";
import { balloonOf, BUILDS, CENTRES, contestOf } from "./rules/layout.ts";
import { BALLOON_KINDS, BalloonState, kindOf } from "./state.ts";

const rules = z
  .strictObject({
    kind: z.enum(BALLOON_KINDS).default("standard"),
    shared: z.boolean().default(false),
    burstN: z.number().min(1).optional(),
  })
  .superRefine(({ kind, burstN = 0 }, context) => {
    const mostN = Math.min(BUILDS[kind].stiffnessN, 20);
    const message = `a ${kind} balloon pushes back with at most ${mostN} N`;
    if (burstN > mostN) context.addIssue({ code: "custom", path: ["burstN"], input: burstN, message });
  });
export type BalloonRules = z.output<typeof rules>;

const BALLOON: GameRoomConfig<BalloonRules> = {
  seats: { min: 1, max: 2, usual: 2 },
  netcodes: { adaptive: { scheme: "playout" }, reference: { ...REFERENCE, scheme: "local-lag" } },
  otherSchemes: SCORED.otherSchemes,
  rules,
  limitS: SCORED.limitS,
};

/** One or two players burst balloons with a stylus for thirty seconds (Sithu et al. 2015). */
export class BalloonRoom extends ScoredRoom<BalloonState, BalloonRules> {
  /** By seat: when the stylus made its last burst, and the sum of its lag over the trial's ticks. */
  #seats: { burstMs: number; lagsMs: number }[] = [];
  #ticks = 0;

  constructor() {
    super(BALLOON, new BalloonState());
  }

  protected override onConfigure(): void {
    const { kind, shared, burstN = 0 } = this.settings.rules;
    const { state } = this;
    // The last trial's estimates do not hold for other rules.
    if (kind !== kindOf(state) || shared !== state.sharedBalloons || burstN !== state.burstN) state.lagsMs.clear();
    Object.assign(state, { kind: BALLOON_KINDS.indexOf(kind), sharedBalloons: shared, burstN });
  }

  protected setUpContests(): void {
    const { seats, sharedBalloons, lagsMs } = this.state;
    this.#seats = Array.from({ length: seats }, () => ({ burstMs: this.motion.nowMs, lagsMs: 0 }));
    this.#ticks = 0;
    lagsMs.clear();
    const plausible = (player: Player, round: number): boolean => this.#burst(player, round);
    // The poses must show most of a push for a burst, and that is also enough for the right of way.
    const near = (player: Player, round: number): boolean => this.#pushedAtMs(player, round) !== undefined;
    if (sharedBalloons)
      return this.open(contestOf(true, 0), { plausible, near, fair: this.fair, quickestMs: QUICKEST_MS });
    for (let seat = 1; seat <= seats; seat++) this.open(contestOf(false, seat), { plausible, seats: [seat] });
  }

  protected override stepTrial(nowMs: number): void {
    this.#ticks++;
    this.#seats.forEach((seat, i) => (seat.lagsMs += timingOf(this.state.shared, i + 1).holdMs));
    super.stepTrial(nowMs);
  }

  protected trialFields(): TrialFields {
    const { state } = this;
    const lagsMs = this.#seats.map((seat) => Math.round(seat.lagsMs / Math.max(1, this.#ticks)));
    state.lagsMs.clear();
    state.lagsMs.push(...lagsMs);
    return { scores: [...state.scores], lagsMs, ...estimates(state) };
  }

  #pushedAtMs(player: Player, round: number): number | undefined {
    const { state } = this;
    const balloon = balloonAt(CENTRES[balloonOf(state, player.seat, round)]!, BUILDS[kindOf(state)], state.burstN);
    const tips = player.recent(avatarTrack).map(({ timeMs, value }) => ({ timeMs, tip: tipOfAvatar(value) }));
    return burstAtMs(balloon, tips, this.#seats[player.seat - 1]!.burstMs, timingOf(state.shared, player.seat).holdMs);
  }

  /** Whether the player's own poses show the burst. Each push counts once. */
  #burst(player: Player, round: number): boolean {
    const atMs = this.#pushedAtMs(player, round);
    // The contest stays open for a slow link's last claim, but not for a later push.
    if (atMs === undefined || atMs > this.endAtMs + FRESH_MS) return false;
    this.#seats[player.seat - 1]!.burstMs = atMs;
    return true;
  }
}
