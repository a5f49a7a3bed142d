import { Group, Vector3 } from "three";
import { forward } from "../../../schema/pose.ts";
import { addScaled, distance, length } from "../../../schema/vector.ts";
import type { GameView, Input } from "../../net/view.ts";
import type { SceneContext, StylusControls } from "../scenes/scene.ts";
import { PALETTE } from "../../three/kit/palette.ts";
import { Shapes } from "../../three/kit/shapes.ts";

const LEAST_FELT = 0.02;
const PULSE_MS = 40;
const UP = new Vector3(0, 1, 0);
const along = new Vector3();

/** Turns the force on one's stylus into vibration, and into an arrow at its tip for those who cannot feel it. */
export class ForceCue extends Group {
  #pulseMs = 0;

  constructor(readonly vibrate: SceneContext["vibrate"]) {
    super();
    const arrow = new Shapes()
      .cylinder([0.045, 0.045, 0.65], [0, 0.325, 0], PALETTE.gold)
      .cylinder([0, 0.15, 0.35], [0, 0.825, 0], PALETTE.flame)
      .mesh("glow");
    Object.assign(arrow.material, { depthTest: false, transparent: true, opacity: 0.9 });
    arrow.renderOrder = 10;
    this.name = "force";
    this.add(arrow).visible = false;
  }

  update(
    { force, nowMs, avatars, seat }: GameView,
    input: Input,
    { fullForceN, tipM = 0, bounds }: StylusControls,
  ): void {
    const strength = force ? Math.min(1, length(force) / fullForceN) : 0;
    this.visible = strength > LEAST_FELT;
    if (!force || !this.visible) return;
    const hand = input.dominant ?? "right";
    // A game may draw one's own hand late, and the arrow must not give the live one away.
    const pose = avatars.find((avatar) => avatar.seat === seat)?.[hand] ?? input[hand].pose;
    this.position.copy(addScaled(pose.position, forward(pose.rotation), tipM));
    this.quaternion.setFromUnitVectors(UP, along.copy(force).normalize());
    this.scale.setScalar(Math.min(0.14, 0.12 * distance(bounds.min, bounds.max)) * (0.3 + 0.7 * strength));
    // Short pulses that overlap, so that a break in the force is felt as one.
    if (nowMs - this.#pulseMs < PULSE_MS / 2) return;
    this.#pulseMs = nowMs;
    this.vibrate(strength, PULSE_MS);
  }
}
