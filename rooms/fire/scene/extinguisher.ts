import { Group, type Mesh } from "three";
import { distance, Pose, Quat, vec, Vec3 } from "../../../api/schema.ts";
import {
  blobShadow,
  easing,
  type Loop,
  PALETTE,
  Particles,
  place,
  type SceneContext,
  Shapes,
} from "../../../api/three.ts";
import { EXTINGUISHER, STAND } from "../rules/layout.ts";
import type { FireView } from "../client.ts";

const NOZZLE = { position: vec(0, 0.12, -0.24), rotation: Quat.IDENTITY };
/** The rules hold it by its middle. It is drawn hanging from its handle, or the hand would be inside it. */
const HANGING = vec(0, -0.17, -0.06);
const FOAM_MPS = 5.2;
const PULSE_MS = 60;
/** Below this its middle is as low as the floor lets it get. */
const DOWN_M = 0.24;

function model(): Mesh {
  const { radiusM } = EXTINGUISHER;
  const forwards = { turn: [-Math.PI / 2, 0, 0] } as const;
  const r = radiusM * 0.9;
  return new Shapes()
    .cylinder([r, r, 0.26], [0, -0.065, 0], PALETTE.danger)
    .sphere([r, 0.06, r], [0, 0.065, 0], PALETTE.danger)
    .cylinder([r + 0.003, r + 0.003, 0.03], [0, -0.195, 0], PALETTE.ink)
    .cylinder([r + 0.001, r + 0.001, 0.1], [0, -0.06, 0], PALETTE.paper)
    .cylinder([r + 0.002, r + 0.002, 0.022], [0, -0.03, 0], PALETTE.slate)
    .cylinder([r + 0.002, r + 0.002, 0.006], [0, -0.075, 0], PALETTE.danger)
    .cylinder([0.017, 0.021, 0.055], [0, 0.145, 0], "#d8b25a")
    .cylinder([0.02, 0.02, 0.012], [0, 0.14, 0.026], PALETTE.steel, forwards)
    .cylinder([0.015, 0.015, 0.014], [0, 0.14, 0.027], "#7be0a3", forwards)
    .box([0.024, 0.009, 0.12], [0, 0.198, 0.035], PALETTE.ink, { turn: [-0.3, 0, 0], roundM: 0.004 })
    .box([0.024, 0.009, 0.11], [0, 0.168, 0.045], PALETTE.ink, { roundM: 0.004 })
    .ring(0.014, 0.003, [0.03, 0.175, 0], PALETTE.gold, { turn: [0, 0, Math.PI / 2] })
    .rod(
      [
        [0, 0.15, 0],
        [0, 0.145, -0.07],
        [0, 0.122, -0.12],
      ],
      0.01,
      PALETTE.ink,
    )
    .cylinder([0.032, 0.012, 0.12], [0, 0.12, -0.18], PALETTE.slate, forwards)
    .mesh("gloss");
}

/** The extinguisher, its foam and its sounds. */
export class Extinguisher extends Group {
  readonly #model = model();
  readonly #shadow = blobShadow(0.25);
  readonly #foam = new Particles({
    count: 800,
    lifeS: 0.8,
    sizeM: [0.018, 0.085],
    colour: "#ffffff",
    look: "ball",
    liftMps2: -1.6,
    drag: 1.7,
  });
  readonly #mist = new Particles({
    count: 40,
    lifeS: 0.9,
    sizeM: [0.05, 0.7],
    colour: "#ffffff",
    opacity: 0.3,
    drag: 1.9,
  });
  /** It has no shelf to hit, so a ring of light holds it at the start. */
  readonly #dock = new Shapes().ring(0.11, 0.008, [0, -0.22, 0], PALETTE.gold).mesh("glow");
  readonly #hiss: Loop;
  #heightM = Infinity;
  #pulseMs = 0;
  #hung = 0;

  constructor(readonly context: SceneContext) {
    super();
    this.#hiss = context.sound.loop("hiss");
    this.#dock.position.copy(STAND.position);
    this.add(this.#model, this.#shadow, this.#foam, this.#mist, this.#dock);
  }

  update({ bodies: [body], spraying, seat, nowMs }: FireView, stepS: number): void {
    this.#foam.update(stepS);
    this.#mist.update(stepS);
    this.#model.visible = this.#shadow.visible = body !== undefined;
    if (!body) return;
    const { position, rotation } = body.pose;
    this.#hung += (Number(body.holder !== 0) - this.#hung) * (stepS > 0 ? easing(14, stepS) : 1);
    const drawn = Pose.compose(body.pose, { position: Vec3.scale(HANGING, this.#hung), rotation: Quat.IDENTITY });
    place(this.#model, drawn);
    this.#shadow.position.set(position.x, 0, position.z);
    this.#shadow.material.opacity = 1 / (1 + 0.6 * position.y);
    this.#dock.visible = distance(position, STAND.position) < 0.01;
    if (body.mode === "flight" && position.y < DOWN_M && this.#heightM >= DOWN_M)
      this.context.sound.play("clang", position);
    this.#heightM = position.y;
    this.#hiss.set(spraying ? 0.5 : 0, position);
    if (!spraying) return;
    const from = Pose.compose(drawn, NOZZLE).position;
    const velocity = Vec3.scale(Quat.forward(rotation), FOAM_MPS);
    this.#foam.emit(950 * stepS, from, { velocity, scatterMps: 0.55, overS: stepS });
    this.#mist.emit(40 * stepS, from, { velocity, scatterMps: 0.5, overS: stepS });
    if (body.holder !== seat || Math.abs(nowMs - this.#pulseMs) < PULSE_MS) return;
    this.#pulseMs = nowMs;
    this.context.vibrate(0.35, PULSE_MS + 20);
  }
}
