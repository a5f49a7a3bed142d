import { type BodyView, GameClient, type GameView, type Input, type Session } from "../../api/client.ts";
import { linksOf, type Pose, schemeOf } from "../../api/schema.ts";
import { gridCar, IDLE, speedOf, STEP_MS, stepAt } from "./rules/car.ts";
import { ControlLog } from "./rules/controls.ts";
import type { Collision } from "./rules/race.ts";
import { carTracks, type Controls, controlsTrack, MOST_CARS, notched, type RaceState, VIEWS } from "./state.ts";
import { type CarAt, DrawnCar } from "./drawn.ts";
import { Forecast, type Known } from "./forecast.ts";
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
  /** By seat, from 0. `readMs` is the time of the last sample of controls that has been read. */
  readonly #seats = Array.from({ length: MOST_CARS }, () => ({
    controls: new ControlLog(),
    readMs: -Infinity,
    alone: new Forecast(),
    drawn: new DrawnCar(),
  }));
  readonly #together = new Forecast();
  #told: { standings: Standing[]; collisions: Collision[] } | undefined;
  #trial = 0;
  readonly #news = new SharedNews();

  constructor(session: Session) {
    super(session);
    for (const event of ["patch", "resumed"] as const) session.on(event, () => (this.#told = undefined));
  }

  protected play(input: Input | undefined, view: GameView): RaceView {
    const { session, state } = this;
    const own = this.#seats[view.seat - 1]?.controls;
    if (own) {
      const driving = view.phase === "countdown" || view.phase === "playing";
      own.set(stepAt(view.nowMs + session.holdMs), input && driving ? controlsOf(input) : IDLE);
      if (input) session.outbox.write(controlsTrack, own.sample(view.nowMs));
    }
    const stepMs = state.trial === this.#trial && view.phase !== "lobby" ? session.stepMs : Infinity;
    this.#trial = state.trial;
    const { standings, collisions } = (this.#told ??= this.#readState());
    const shownMs = this.#shownMs(view);
    const known = standings.map((standing) => this.#known(standing, view));
    const cars = standings.map((standing) => this.#car(standing, known, view, stepMs));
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

  /** The time up to which the server's collisions are announced on this screen. */
  #shownMs({ nowMs, seat }: GameView): number {
    const { session, state } = this;
    if (seat === 0 || !schemeOf(state.shared).samePicture) return Infinity;
    const confirmedMs = session.source(0).history(carTracks[0]!).newest?.timeMs ?? 0;
    // A sample's time is rounded, and a collision's is not.
    return this.#news.upToMs(nowMs, confirmedMs, linksOf(state.shared, seat)) + STEP_MS / 2;
  }

  #known({ seat, retired, finishS }: Standing, view: GameView): Known {
    const { session, state } = this;
    if (seat !== view.seat) this.#readControls(seat);
    const startMs = state.phase === "lobby" ? Infinity : stepAt(state.startAtMs) * STEP_MS;
    return {
      grid: { timeMs: startMs, value: gridCar(seat, state.drivers.length) },
      samples: session.source(0).history(carTracks[seat - 1]!).samples,
      controls: this.#seats[seat - 1]!.controls,
      solid: !retired && finishS === undefined,
    };
  }

  #car(standing: Standing, known: Known[], view: GameView, stepMs: number): CarView {
    const { session, state } = this;
    const { seat } = standing;
    const { alone, drawn, controls } = this.#seats[seat - 1]!;
    const { samePicture, linearPrediction } = schemeOf(state.shared);
    // Cars can be shown to meet only where all are drawn for one instant, by one model.
    const carAt: CarAt = samePicture
      ? (atMs) => this.#together.carAt(known, seat - 1, atMs)
      : (atMs) => alone.carAt([known[seat - 1]!], 0, atMs);
    const confirmedMs = known[seat - 1]!.samples.at(-1)?.timeMs ?? 0;
    const rival = seat !== view.seat;
    let atMs = rival ? Math.max(0, session.timeOf(seat) + session.holdMs) : view.nowMs;
    // A silent driver's timeline stands still, but the car rolls on, and can be pushed.
    if (view.players.find((player) => player.seat === seat)?.away ?? true) atMs = Math.max(atMs, confirmedMs);
    const { car, pose } =
      rival && linearPrediction
        ? drawn.straight(carAt, atMs, Math.max(controls.lastStep * STEP_MS, confirmedMs))
        : drawn.modelled(carAt, atMs, stepMs);
    return Object.assign({}, standing, { pose, speedMps: speedOf(car), wheel: car.wheel });
  }

  #readControls(seat: number): void {
    const rival = this.#seats[seat - 1]!;
    const { samples } = this.session.source(seat).history(controlsTrack);
    const firstNew = samples.findLastIndex(({ timeMs }) => timeMs <= rival.readMs) + 1;
    for (const { timeMs, value } of samples.slice(firstNew)) {
      rival.controls.receive(timeMs, value);
      rival.readMs = timeMs;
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
