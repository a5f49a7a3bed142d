import { Group } from "three";
import { vec, Vec3 } from "../../../api/schema.ts";
import { type Loop, PALETTE, Particles, type SceneContext, seatColour } from "../../../api/three.ts";
import { CAR_LENGTH_M, TOP_SPEED_MPS } from "../rules/car.ts";
import { BARRIER_M, locate, ROAD_M } from "../rules/course.ts";
import type { CarView, RaceView } from "../client.ts";

/** A longer step between two views is a jump in a replay, and what was skipped makes no sound. */
const JUMP_MS = 1000;

const sideOf = ({ pose: { position } }: CarView): number => Math.abs(locate(position.x, position.z).sideM);
const atBarrier = (car: CarView): boolean => sideOf(car) > BARRIER_M - CAR_LENGTH_M / 2 - 0.02;

/** Engines, dust, sparks and confetti: all that follows from how one view differs from the last. */
export class Effects extends Group {
  readonly #dust = new Particles({ count: 240, lifeS: 0.7, sizeM: [0.12, 0.5], colour: "#efe0b8", opacity: 0.6 });
  readonly #sparks = new Particles({
    count: 120,
    lifeS: 0.4,
    sizeM: [0.16, 0.04],
    colour: PALETTE.gold,
    look: "spark",
  });
  readonly #confetti = new Particles({
    count: 320,
    lifeS: 2.5,
    sizeM: [0.09, 0.09],
    colour: PALETTE.gold,
    look: "flake",
    liftMps2: -1,
  });
  readonly #engines: Loop[] = [];
  readonly #gravel: Loop;
  #last: RaceView | undefined;

  constructor(readonly context: SceneContext) {
    super();
    this.add(this.#dust, this.#sparks, this.#confetti);
    this.#gravel = context.sound.loop("scrape");
  }

  update(view: RaceView, stepS: number): void {
    const last = this.#last;
    this.#last = view;
    for (const particles of [this.#dust, this.#sparks, this.#confetti]) particles.update(stepS);
    for (const car of view.cars) this.#run(car, view, stepS);
    if (last?.trial !== view.trial || view.nowMs <= last.nowMs || view.nowMs > last.nowMs + JUMP_MS) return;
    for (const [i, car] of view.cars.entries()) this.#mark(car, last.cars[i] ?? car, car.seat === view.seat);
    for (const { number, a, b } of view.collisions) {
      if (number <= (last.collisions.at(-1)?.number ?? 0)) continue;
      const at = Vec3.lerp(view.cars[a - 1]!.pose.position, view.cars[b - 1]!.pose.position, 0.5);
      this.#sparks.emit(24, Vec3.add(at, vec(0, 0.08, 0)), { scatterMps: 2.5 });
      this.context.sound.play("crash", at);
      if (a === view.seat || b === view.seat) this.context.vibrate(1, 120);
    }
  }

  #run(car: CarView, { seat, phase }: RaceView, stepS: number): void {
    const { position } = car.pose;
    const own = car.seat === seat;
    const pace = Math.abs(car.speedMps) / TOP_SPEED_MPS;
    const rough = sideOf(car) > ROAD_M ? pace : 0;
    const running = phase === "countdown" || phase === "playing" ? 0.25 : 0;
    const engine = (this.#engines[car.seat - 1] ??= this.context.sound.loop("engine"));
    engine.set(running + 0.35 * pace, own ? undefined : position, 1 + 2.5 * pace);
    if (own) this.#gravel.set(rough);
    this.#dust.emit(120 * rough * Math.max(0, stepS), position, { scatterMps: 0.4, radiusM: 0.1 });
  }

  #mark(car: CarView, before: CarView, own: boolean): void {
    const { sound, vibrate } = this.context;
    const { position } = car.pose;
    if (atBarrier(car) && !atBarrier(before) && Math.abs(before.speedMps) > 1) {
      this.#sparks.emit(8, position, { scatterMps: 1.5 });
      sound.play("contact", own ? undefined : position);
      if (own) vibrate(0.6, 60);
    }
    if (car.lapsS.length <= before.lapsS.length) return;
    if (own) sound.play("score");
    if (car.finishS === undefined) return;
    this.#confetti.emit(80, position, { velocity: vec(0, 2.5, 0), scatterMps: 1.8, colour: seatColour(car.seat) });
  }
}
