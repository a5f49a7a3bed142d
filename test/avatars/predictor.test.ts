import assert from "node:assert/strict";
import fc from "fast-check";
import { JumpDetector } from "../../netcode/avatar/jumps.ts";
import { PosePredictor } from "../../netcode/avatar/predictor.ts";
import { fromTurn, IDENTITY, turnBetween } from "../../schema/pose.ts";
import { distance, length, scale, vec, ZERO } from "../../schema/vector.ts";

const FRAME_MS = 1000 / 72;
const real = (most) => fc.double({ min: -most, max: most, noNaN: true });
const vector = (most) => fc.tuple(real(most), real(most), real(most)).map((xyz) => vec(...xyz));
const gaps = (mostMs) => fc.array(fc.integer({ min: 1, max: mostMs }), { minLength: 30, maxLength: 40 });
const sample = (timeMs, pose, more = {}) => ({ timeMs, pose, jumps: 0, resting: false, ...more });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 60 });

describe("a predicted pose", () => {
  it("follows steady motion and a steady turn 60 ms ahead, however uneven the samples", () => {
    holds(vector(3), vector(1.5), gaps(150), (velocity, spin, gapsMs) => {
      const at = (ms) => ({ position: scale(velocity, ms / 1000), rotation: fromTurn(scale(spin, ms / 1000)) });
      const predictor = new PosePredictor();
      let timeMs = 0;
      for (const gapMs of gapsMs) predictor.push(sample((timeMs += gapMs), at(timeMs), { velocity }));
      const [drawn, truth] = [predictor.draw(timeMs + 60, Infinity), at(timeMs + 60)];
      assert.ok(distance(drawn.position, truth.position) <= 0.002 * length(velocity) + 1e-9);
      assert.ok(length(turnBetween(drawn.rotation, truth.rotation)) <= 0.01 * length(spin) + 1e-6);
    });
  });

  it("is not moved by the arrival of any sample, stays a pose, and ends at the last once it is halted", () => {
    const step = fc.tuple(fc.integer({ min: 1, max: 500 }), vector(2), vector(3), vector(10), fc.boolean());
    holds(fc.array(step, { minLength: 2, maxLength: 20 }), (steps) => {
      const predictor = new PosePredictor();
      let [timeMs, drawn, pose] = [0];
      for (const [gapMs, position, turn, velocity, resting] of steps) {
        const drawnMs = timeMs + 100;
        pose = { position, rotation: fromTurn(turn) };
        predictor.push(sample((timeMs += gapMs), pose, { velocity, resting }));
        if (drawn) assert.ok(distance(predictor.draw(drawnMs, 0).position, drawn.position) < 1e-9);
        drawn = predictor.draw(timeMs + 100, gapMs);
        assert.ok(Math.abs(Math.hypot(...Object.values(drawn.rotation)) - 1) < 1e-9);
      }
      predictor.halt();
      for (let frame = 0; frame < 108; frame++) drawn = predictor.draw(timeMs + 100, FRAME_MS);
      assert.ok(distance(drawn.position, pose.position) < 0.001);
      assert.ok(length(turnBetween(drawn.rotation, pose.rotation)) < 0.001);
    });
  });

  it("goes a bounded way past its last sample, however long the next takes", () => {
    holds(vector(5), vector(5), fc.nat(1e6), (first, second, waitMs) => {
      const predictor = new PosePredictor();
      const pose = { position: ZERO, rotation: IDENTITY };
      predictor.push(sample(0, pose, { velocity: first }));
      predictor.push(sample(67, pose, { velocity: second }));
      assert.ok(length(predictor.at(67 + waitMs).position) < 0.125 * length(second) + 0.16);
    });
  });
});

describe("finding jumps", () => {
  it("takes no swing or ride for one, and finds a snap turn during either", () => {
    holds(vector(20), fc.constantFrom(60, 72, 90, 120), fc.constantFrom(-45, -30, 22.5, 30), (ride, hz, degrees) => {
      const detector = new JumpDetector();
      for (let frame = 0; frame < 60; frame++) {
        const s = frame / hz;
        const yaw = 0.5 * Math.sin(8 * s) + (frame >= 40 ? (degrees * Math.PI) / 180 : 0);
        const head = { position: scale(ride, s), rotation: fromTurn(vec(0, yaw, 0)) };
        const hand = { ...head, position: { ...head.position, y: head.position.y + 0.8 * Math.sin(15 * s) } };
        const jumps = detector.next(1000 * s, { head, left: hand, right: hand, buttons: 0 }, false);
        // The first step of a ride has none before it to be like.
        if (frame > 1) assert.equal(Object.keys(jumps).length, frame === 40 ? 3 : 0);
      }
    });
  });
});
