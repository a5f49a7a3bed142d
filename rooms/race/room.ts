// Drivers send only their controls, each dated for the 60 Hz step in which it takes effect. The room steps the cars
// once every driver's controls have come, and it alone judges collisions, laps and places. Input is held for the same
// time for every driver, so a quick link gains nothing.
import { z } from "zod";
import { GONE_MS, SILENT_MS } from "../../api/schema.ts";
import { type GameRoomConfig, GameRoom, REFERENCE, type TrialFields } from "../../api/server.ts";
import { STEP_MS, stepAt } from "./rules/car.ts";
import { ControlLog } from "./rules/controls.ts";
import { raceFields } from "./rules/fields.ts";
import { type Entrant, Race } from "./rules/race.ts";
import { carTracks, CollisionState, controlsTrack, DriverState, MOST_CARS, RaceState, VIEWS } from "./state.ts";

export interface RaceRules {
  laps: number;
  view: (typeof VIEWS)[number];
}

const RACE: GameRoomConfig<RaceRules> = {
  seats: { min: 1, max: MOST_CARS, usual: 2 },
  netcodes: { adaptive: { scheme: "hybrid" }, reference: { ...REFERENCE, scheme: "static-delay" } },
  otherSchemes: ["adaptive-delay", "dead-reckoning", "playout", "skipping"],
  rules: z.strictObject({ laps: z.int().min(1).max(10).default(5), view: z.enum(VIEWS).default("free") }),
  tracks: [controlsTrack],
  limitS: 600,
};

/** A step waits for a driver's controls for as long as their link may need, up to this. */
const MOST_WAIT_MS = 2000;
/** Held controls are known early, and so are their steps. This is well short of a countdown. */
const MOST_AHEAD_MS = 1000;
/** Once somebody has finished, the race does not wait for a driver who is gone, or this long without a checkpoint. */
const IDLE_S = 30;
/** After the race the cars roll to a stop. */
const ROLL_OUT_MS = 6000;
const KEPT_COLLISIONS = 16;

/** Up to four model cars race round a course (Pantel and Wolf 2002). Drivers send controls, and the room drives. */
export class RaceRoom extends GameRoom<RaceState, RaceRules> {
  /** The running race, or the last one. @internal */
  race = new Race(0, 0, 0);
  readonly #logs = Array.from({ length: MOST_CARS }, () => new ControlLog());
  /** The last stall of the server itself. Controls from that time are still on their way when it ends. */
  #stall = { endedMs: -Infinity, lastedMs: 0 };

  constructor() {
    super(RACE, new RaceState());
  }

  protected setUpRoom(): void {
    this.motion.on("sample", ({ seat }, { track, timeMs, values }) => {
      if (track === controlsTrack.id) this.#logs[seat - 1]!.receive(timeMs, controlsTrack.unpack(values));
    });
    this.motion.on("stall", (lastedMs) => (this.#stall = { endedMs: this.motion.nowMs, lastedMs }));
    let endedMs = 0;
    this.trials.on("phase", (phase) => {
      if (phase !== "results") return;
      endedMs = this.motion.nowMs;
      for (const { seat } of this.race.racing) this.#retire(seat);
    });
    this.motion.on("tick", (nowMs) => {
      if (this.state.phase === "results" && nowMs < endedMs + ROLL_OUT_MS) this.#drive(nowMs);
    });
  }

  protected override onConfigure(): void {
    this.state.view = VIEWS.indexOf(this.settings.rules.view);
    if (this.state.phase === "lobby") this.setUpTrial();
  }

  protected setUpTrial(): void {
    const { state, settings } = this;
    this.race = new Race(settings.seats, settings.rules.laps, stepAt(state.startAtMs));
    state.laps = settings.rules.laps;
    state.collisions.clear();
    state.drivers.clear();
    state.drivers.push(...this.race.entrants.map(({ seat }) => new DriverState({ place: seat })));
    if (state.trial > 0) for (const { seat } of this.race.entrants) if (!this.motion.player(seat)) this.#retire(seat);
  }

  protected override stepTrial(nowMs: number): void {
    this.#drive(nowMs);
    this.#endIfOver(nowMs);
  }

  protected override onSeatEmptied(seat: number): void {
    this.#retire(seat);
    this.#endIfOver(this.motion.nowMs);
  }

  protected trialFields(): TrialFields {
    return raceFields(this.race);
  }

  #drive(nowMs: number): void {
    const { race, state, motion } = this;
    const lastStep = this.#confirmable(nowMs);
    if (race.step >= lastStep) return;
    while (race.step < lastStep) {
      for (const collision of race.advance((seat, step) => this.#logs[seat - 1]!.at(step))) {
        if (state.collisions.push(new CollisionState(collision)) > KEPT_COLLISIONS) state.collisions.shift();
      }
    }
    for (const { seat, car } of race.entrants) motion.publish(carTracks[seat - 1]!, car, race.step * STEP_MS);
    this.#showStandings();
  }

  /** The last step for which every driver's controls have come, or have been waited for long enough. */
  #confirmable(nowMs: number): number {
    const steps = this.race.entrants.flatMap(({ seat }) => {
      const player = this.motion.player(seat);
      if (!player || player.state.away) return [];
      const waitMs = Math.min(player.rttMs / 2 + player.link.slackMs(nowMs), MOST_WAIT_MS);
      const excusedMs = nowMs < this.#stall.endedMs + waitMs ? this.#stall.lastedMs : 0;
      return Math.max(this.#logs[seat - 1]!.lastStep, stepAt(nowMs - waitMs - excusedMs));
    });
    return Math.min(...steps, stepAt(steps.length > 0 ? nowMs + MOST_AHEAD_MS : nowMs - SILENT_MS));
  }

  #retire(seat: number): void {
    const entrant = this.race.entrants[seat - 1]!;
    if (entrant.status === "racing") entrant.status = "retired";
    this.#showStandings();
  }

  #showStandings(): void {
    this.race.standings().forEach(({ seat, status, progress }, i) => {
      const driver = this.state.drivers[seat - 1]!;
      driver.place = i + 1;
      driver.retired = status === "retired";
      if (progress.lapsS.length > driver.lapsS.length) driver.lapsS.push(...progress.lapsS.slice(driver.lapsS.length));
    });
  }

  #endIfOver(nowMs: number): void {
    const { race, motion, state, trials } = this;
    const timesS = race.entrants.flatMap(({ status, progress }) => (status === "finished" ? progress.passedAtS : []));
    const stopped = ({ seat, progress }: Entrant): boolean =>
      nowMs - (motion.player(seat)?.heardMs ?? -Infinity) > GONE_MS || race.elapsedS - progress.passedAtS > IDLE_S;
    const lastS = Math.max(...timesS);
    if (timesS.length === 0) {
      if (race.racing.length === 0) trials.finish(false);
    } else if (race.racing.every(stopped) && nowMs >= state.startAtMs + lastS * 1000) {
      trials.finish(true, lastS);
    }
  }
}
