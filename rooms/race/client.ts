import { type BodyView, GameClient, type GameView, type Input, type Session } from "../../api/client.ts";
import { linksOf, type Pose, schemeOf } from "../../api/schema.ts";
import { gridCar, IDLE, speedOf, STEP_MS, stepAt } from "./rules/car.ts";
import type { Collision } from "./rules/race.ts";
import { carTracks, type Controls, controlsTrack, MOST_CARS, notched, type RaceState, VIEWS } from "./state.ts";
import { type Confirmed, Forecast } from "./forecast.ts";
import { SharedNews } from "./news.ts";

/** A driver's race, as the server has confirmed it. */
export interface Standing {
  seat: number;
  /** From 1. */
  place: number;
  lapsS: number[];
  /** The time for all laps, once they are driven. */
  finishS?: number;
  retired: boolean;
}

export interface CarView extends Standing {
  pose: Pose;
  /** Negative in reverse. */
  speedMps: number;
  /** How far the front wheels are turned to the right, from -1 to 1. */
  wheel: number;
}

export interface RaceView extends GameView {
  laps: number;
  /** How long one's own controls are held before they take effect. */
  holdMs: number;
  /** Where drivers must watch from. */
  viewpoint: (typeof VIEWS)[number];
  /** By seat, from 0. */
  cars: CarView[];
  /** The latest few that the server has confirmed, oldest first. */
  collisions: Collision[];
}

/** Either stick steers and drives: the one that is pushed further. */
function controlsOf({ left, right }: Input): Controls {
  const axis = (name: "x" | "y"): number => {
    const [a = 0, b = 0] = [left, right].map(({ stick, lost }) => (lost ? 0 : stick?.[name]));
    return Math.abs(a) > Math.abs(b) ? a : b;
  };
  return { steer: notched(axis("x")), throttle: notched(axis("y")) };
}

export class RaceClient extends GameClient<RaceState, RaceView> {
  readonly #forecasts = Array.from({ length: MOST_CARS }, () => new Forecast());
  /** By seat, from 0: the time of the last sample of controls that has been read. */
  readonly #readMs = this.#forecasts.map(() => -Infinity);
  #told: { standings: Standing[]; collisions: Collision[] } | undefined;
  #trial = 0;
  readonly #news = new SharedNews();

  constructor(session: Session) {
    super(session);
    for (const event of ["patch", "resumed"] as const) session.on(event, () => (this.#told = undefined));
  }

  protected play(input: Input | undefined, view: GameView): RaceView {
    const { session, state } = this;
    const own = this.#forecasts[view.seat - 1]?.controls;
    if (own) {
      const driving = view.phase === "countdown" || view.phase === "playing";
      own.set(stepAt(view.nowMs + session.holdMs), input && driving ? controlsOf(input) : IDLE);
      if (input) session.outbox.write(controlsTrack, own.sample(view.nowMs));
    }
    const stepMs = state.trial === this.#trial && view.phase !== "lobby" ? session.stepMs : Infinity;
    this.#trial = state.trial;
    const { standings, collisions } = (this.#told ??= this.#readState());
    const shownMs = this.#shownMs(view);
    const cars = standings.map((standing) => this.#car(standing, view, stepMs, shownMs));
    return Object.assign(view, {
      bodies: cars.map(({ seat, pose }): BodyView => ({
        id: `car-${seat}`,
        kind: "car",
        pose,
        mode: "flight",
        holder: 0,
      })),
      laps: state.laps,
      holdMs: session.holdMs,
      viewpoint: VIEWS[state.view]!,
      cars,
      collisions: collisions.filter(({ atMs }) => atMs <= Math.min(view.nowMs, shownMs)),
    });
  }

  /** The time up to which the server's word takes effect on this screen. */
  #shownMs({ nowMs, seat }: GameView): number {
    const { session, state } = this;
    if (seat === 0 || !schemeOf(state.shared).samePicture) return Infinity;
    const confirmedMs = session.source(0).history(carTracks[0]!).newest?.timeMs ?? 0;
    // A sample's time is rounded, and a collision's is not.
    return this.#news.upToMs(nowMs, confirmedMs, linksOf(state.shared, seat)) + STEP_MS / 2;
  }

  #car(standing: Standing, view: GameView, stepMs: number, shownMs: number): CarView {
    const { session, state } = this;
    const { seat } = standing;
    const forecast = this.#forecasts[seat - 1]!;
    const startMs = state.phase === "lobby" ? Infinity : stepAt(state.startAtMs) * STEP_MS;
    const { samples } = session.source(0).history(carTracks[seat - 1]!);
    const confirmed: Confirmed = {
      grid: { timeMs: startMs, value: gridCar(seat, state.drivers.length) },
      samples: samples.filter(({ timeMs }) => timeMs <= shownMs),
    };
    const confirmedMs = confirmed.samples.at(-1)?.timeMs ?? 0;
    const rival = seat !== view.seat;
    if (rival) this.#readControls(seat);
    let atMs = rival ? Math.max(0, session.timeOf(seat) + session.holdMs) : view.nowMs;
    // A silent driver's timeline stands still, but the car rolls on, and can be pushed.
    if (view.players.find((player) => player.seat === seat)?.away ?? true) atMs = Math.max(atMs, confirmedMs);
    const { car, pose } =
      rival && schemeOf(state.shared).linearPrediction
        ? forecast.straight(confirmed, atMs)
        : forecast.modelled(confirmed, atMs, stepMs);
    return Object.assign({}, standing, { pose, speedMps: speedOf(car), wheel: car.wheel });
  }

  #readControls(seat: number): void {
    const { samples } = this.session.source(seat).history(controlsTrack);
    const firstNew = samples.findLastIndex(({ timeMs }) => timeMs <= this.#readMs[seat - 1]!) + 1;
    for (const { timeMs, value } of samples.slice(firstNew)) {
      this.#forecasts[seat - 1]!.controls.receive(timeMs, value);
      this.#readMs[seat - 1] = timeMs;
    }
  }

  #readState(): { standings: Standing[]; collisions: Collision[] } {
    const { drivers, collisions, laps } = this.state;
    return {
      standings: drivers.map(({ place, retired, lapsS: times }, i) => {
        const lapsS = [...times];
        const finishS = lapsS.length === laps ? lapsS.reduce((sum, lapS) => sum + lapS) : undefined;
        return { seat: i + 1, place, lapsS, finishS, retired };
      }),
      collisions: collisions.map(({ number, atMs, a, b }) => ({ number, atMs, a, b })),
    };
  }
}

export default async function load(): Promise<(session: Session) => RaceClient> {
  return (session) => new RaceClient(session);
}
