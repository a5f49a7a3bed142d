// Rapier reuses a contact point while a body turns slowly, and that stale point drives a lying capsule or cylinder on for
// ever. The rolling resistance of a real one outweighs it.
import type RAPIER from "@dimforge/rapier3d-compat";
import { STEP_S } from "../../netcode/physics.ts";
import { rotate } from "../../schema/pose.ts";
import { addScaled, clamp, dot, length, UP, type Vec3, ZERO } from "../../schema/vector.ts";
import type { Piece } from "./forms.ts";

/** How hard the rim is braked. It holds a solid cylinder on a slope of 2° or 3°. */
const BRAKE_MPS2 = 0.7;
/** A rim that is faster than this is left to `spinDamping`. */
const SLOW_MPS = 0.5;
/** A long one still creeps under the brake, so a roll that is slower than this is stopped. */
const CREEP_MPS = 0.005;

/** The widest capsule or cylinder in a body, with its axis in the body's frame. */
export interface Roller {
  axis: Vec3;
  radiusM: number;
}

export function rollerOf(pieces: readonly Piece[]): Roller | undefined {
  const rollers = pieces.flatMap(({ form, rotation }) => {
    if (typeof form === "number" || !("capsule" in form || "cylinder" in form)) return [];
    return [{ axis: rotate(rotation, UP), radiusM: ("capsule" in form ? form.capsule : form.cylinder).radiusM }];
  });
  return rollers.sort((a, b) => b.radiusM - a.radiusM)[0];
}

/** Takes one step's resistance from a body's spin about its roller, provided that it `touches` something. */
export function resistRolling(body: RAPIER.RigidBody, { axis, radiusM }: Roller, touches: () => boolean): void {
  if (body.isSleeping() || !body.isDynamic()) return;
  const [spin, along] = [body.angvel(), rotate(body.rotation(), axis)];
  const [rate, most] = [dot(spin, along), (BRAKE_MPS2 * STEP_S) / radiusM];
  if (Math.abs(rate) * radiusM >= SLOW_MPS || !touches()) return;
  body.setAngvel(addScaled(spin, along, -clamp(rate, -most, most)), false);
  if (length(body.linvel()) < CREEP_MPS) body.setLinvel(ZERO, false);
}
