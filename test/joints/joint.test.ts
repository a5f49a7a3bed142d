import assert from "node:assert/strict";
import fc from "fast-check";
import { Joint } from "../../netcode/joint/joint.ts";
import { pathFrom } from "../../netcode/joint/path.ts";
import { jointFrom } from "../../plugins/authority/joints.ts";
import { compose, fromTurn, IDENTITY, relative } from "../../schema/pose.ts";
import { distance, length, vec } from "../../schema/vector.ts";

const real = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const point = fc.record({ x: real(-2, 2), y: real(-2, 2), z: real(-2, 2) });
const pose = fc.record({ position: point, rotation: point.map(fromTurn) });
const axis = point.filter((given) => length(given) > 0.1);
const feel = { damping: real(0.5, 20), restitution: real(0, 1), springHz: fc.oneof(fc.constant(0), real(0.5, 5)) };
const body = fc
  .oneof(
    fc.tuple(pose, fc.record({ pivot: point, axis, minRad: real(-3, 0), maxRad: real(0.1, 3), ...feel })),
    fc.tuple(pose, fc.constant(undefined), fc.record({ axis, minM: real(-1, 0), maxM: real(0.1, 5), ...feel })),
  )
  .map(([zero, hinge, slider]) => ({ joint: jointFrom("body", zero, hinge, slider) }));
const within = ({ joint: { min, max } }, share) => min + (max - min) * share;
const check = (...args) => fc.assert(fc.property(...args), { seed: 1 });

describe("a joint", () => {
  it("follows a hand that moves as the body could, wherever it was taken", () =>
    check(body, real(0, 1), real(0, 1), pose, (body, from, to, grip) => {
      const joint = Joint.of(body);
      const [before, after] = [joint.at(within(body, from)), joint.at(within(body, to))];
      const followed = joint.follow(compose(after, relative(before, grip)), relative(grip, before));
      assert.ok(Math.abs(joint.valueAt(followed) - within(body, to)) < 1e-4);
    }));

  it("swings within its limits, and comes to a stop, at 0 if it has a spring", () =>
    check(body, real(0, 1), real(-20, 20), (body, from, speed) => {
      const joint = Joint.of(body);
      const path = pathFrom(body, 1, joint.at(within(body, from), speed));
      assert.ok(path.ended && path.knownS < 60);
      for (const knot of path.knots) assert.ok(distance(joint.constrain(knot).position, knot.position) < 1e-4);
      assert.ok(distance(path.knots.at(-2).position, path.last.position) < 0.01);
      if (body.joint.springHz > 0) assert.ok(Math.abs(joint.valueAt(path.last)) < 1e-5);
    }));

  it("turns with the wrist when it is held on its axis, and past a full turn if it has no limits", () => {
    const centre = { position: vec(0, 1, 0), rotation: IDENTITY };
    const knob = Joint.of({ joint: jointFrom("knob", centre, { pivot: centre.position, axis: vec(0, 0, 1) }) });
    const grip = { position: vec(0.02, 1, 0.05), rotation: IDENTITY };
    const turned = (angleRad) =>
      knob.follow({ ...grip, rotation: fromTurn(vec(0, 0, angleRad)) }, relative(grip, centre));
    assert.ok(Math.abs(knob.valueAt(turned(1)) - 1) < 1e-6);
    assert.ok(Math.abs(knob.valueAt(turned(7)) - (7 - 2 * Math.PI)) < 1e-6);
  });
});
