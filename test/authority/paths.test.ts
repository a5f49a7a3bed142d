import assert from "node:assert/strict";
import fc from "fast-check";
import { rapierPhysics, STEP_S } from "../../client/net/index.ts";
import { parseLeg } from "../../netcode/authority/paths.ts";
import { readLeg, writeLeg } from "../../netcode/flight/leg.ts";
import { Path } from "../../netcode/flight/path.ts";
import { Tracer } from "../../netcode/flight/tracer.ts";
import { IDENTITY, still, turnBetween } from "../../schema/pose.ts";
import { add, distance, length, scale, vec, ZERO } from "../../schema/vector.ts";
import { physics, reasons, useTable } from "../support/table.ts";

const at = (position) => still({ position, rotation: IDENTITY });

describe("a path", () => {
  /** Traces a launch to its end through the wire, and returns the path with the engine's own steps. */
  function trace(kind, launch) {
    const [world, path, steps] = [physics.createWorld(), new Path(launch), [launch]];
    const tracer = new Tracer(path, -10);
    world.put("", kind, launch, "awake");
    while (!path.ended) {
      world.step();
      steps.push(world.read(""));
      tracer.add(steps.at(-1), world.asleep(""));
      if (tracer.full || steps.length % 60 === 0) path.add(readLeg(writeLeg(tracer.take())));
    }
    world.free();
    return { path, steps };
  }

  it("keeps within 2 cm and 0.2 radians of the engine through bounces and tumbles", () => {
    const vector = (most) => fc.tuple(...Array(3).fill(fc.integer({ min: -most, max: most }))).map((v) => vec(...v));
    const property = fc.property(fc.constantFrom("bouncy", "block"), vector(7), vector(17), (kind, velocity, spin) => {
      const { path, steps } = trace(kind, { ...at(vec(0, 1.5, 0)), velocity, spin });
      steps.forEach((truth, step) => {
        const { position, rotation } = path.at(step * STEP_S);
        assert.ok(distance(position, truth.position) < 0.02 && length(turnBetween(rotation, truth.rotation)) < 0.2);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it("gives the same position and velocity alone as with the rotation, before, between and after its knots", () => {
    const { path } = trace("bouncy", { ...at(vec(0, 1.5, 0)), velocity: vec(2, 1, 0), spin: vec(0, 3, 5) });
    for (let s = -0.1; s < path.knownS + 0.1; s += STEP_S / 3) {
      const { position, velocity } = path.at(s);
      assert.deepEqual([path.positionAt(s), path.velocityAt(s)], [position, velocity], `at ${s} s`);
    }
  });

  it("does not dip into the floor between two steps of a bounce", () => {
    for (let cm = 0; cm < 12; cm++) {
      const { path, steps } = trace("bouncy", { ...at(vec(0, 0.7 + cm / 100, 0)), velocity: vec(2, 0, 0) });
      const lowestM = Math.min(...steps.map(({ position }) => position.y));
      for (let s = 0; s < 2; s += 0.002) assert.ok(path.at(s).position.y > lowestM - 0.005, `from ${cm} cm, at ${s} s`);
    }
  });

  it("needs only a few knots until a plain throw lands", () => {
    const { path } = trace("ball", { ...at(vec(0, 1.5, 0)), velocity: vec(-4, 3, 0) });
    assert.ok(Math.abs(path.landS - 0.92) < 0.03);
    assert.ok(path.knots.filter(({ step }) => step * STEP_S <= path.landS).length <= 3);
  });

  it("stays bounded for a client that receives legs and draws no frames", () => {
    const path = new Path(at(ZERO));
    for (let step = 1; step <= 3000; step++)
      path.add({ fromStep: step - 1, knots: [{ ...at(ZERO), step }], ends: false });
    assert.deepEqual([path.knots.length, path.last.step], [2400, 3000]);
  });

  it("reads any text as a leg or as none, and never throws", () => {
    const good = writeLeg({ fromStep: 3, knots: [{ ...at(vec(1, 2, 3)), step: 9 }], ends: false });
    const property = fc.property(fc.nat(good.length), fc.string({ unit: "binary-ascii" }), (kept, tail) => {
      const leg = parseLeg(good.slice(0, kept) + tail);
      assert.ok(!leg || leg.knots.every(({ step, position }) => step > leg.fromStep && length(position) < Infinity));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

/** An engine of a game's own: a disc with drag, a swerve, and more lift than weight at first. It counts its work. */
function glider() {
  const count = { worlds: 0, steps: 0 };
  const createWorld = () => {
    const bodies = new Map();
    count.worlds++;
    return {
      put: (id, _kind, motion) => bodies.set(id, motion),
      remove: (id) => bodies.delete(id),
      read: (id) => bodies.get(id),
      asleep: (id) => bodies.get(id).position.y <= 0.1,
      touchesBody: () => false,
      free() {},
      step() {
        count.steps++;
        for (const [id, body] of bodies) bodies.set(id, glide(body));
      },
    };
  };
  return { count, createWorld };
}

function glide({ position, velocity: v }) {
  const force = vec(-0.4 * v.x - 0.5 * v.z, 0.2 * (v.x ** 2 + v.z ** 2) - 5 - 2 * v.y, -0.4 * v.z + 0.5 * v.x);
  const velocity = add(v, scale(force, STEP_S));
  return { position: add(position, scale(velocity, STEP_S)), rotation: IDENTITY, velocity, spin: ZERO };
}

describe("a published flight", () => {
  const current = useTable();
  const lively = () =>
    rapierPhysics({
      boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
      shapes: { ball: { form: 0.1, restitution: 0.98 } },
    });
  const heights = ({ frames }) => frames.slice(-100).map(({ position }) => position.y);
  const bouncing = (puppet) => Math.max(...heights(puppet)) - Math.min(...heights(puppet)) > 0.3;

  it("is any engine's, is computed a little in each frame, and is drawn by a watcher who has no engine", async () => {
    const { table } = current;
    const { count } = (table.physics = glider());
    const thrower = await table.join(0, 0);
    table.physics = undefined;
    const watcher = await table.join(20, 20);
    await table.give(thrower);
    const truth = [{ ...at(thrower.hand), velocity: vec(-8, 0, 0) }];
    while (truth.at(-1).position.y > 0.1) truth.push(glide(truth.at(-1)));
    const work = [];
    Object.assign(thrower, { velocity: truth[0].velocity, grip: false, script: () => work.push(count.steps) });
    await table.time.until(() => watcher.seen.mode === "rest");
    for (const { position } of watcher.frames)
      assert.ok(truth.some((step) => distance(step.position, position) < 0.08));
    assert.ok(distance(watcher.seen.position, truth.at(-1).position) < 0.001);
    const perFrame = work.slice(1).map((steps, i) => steps - work[i]);
    assert.ok(truth.length > 150 && perFrame[0] <= 90 && Math.max(...perFrame.slice(1)) <= 8);
    assert.deepEqual([count.worlds, thrower.refusals], [2, []]);
  });

  it("goes on for as long as it bounces, in a state of bounded size, and for a newcomer too", async () => {
    const { table } = current;
    table.physics = await lively();
    const thrower = await table.join(0, 0, {}, 30);
    await table.give(thrower);
    thrower.throwAt(vec(-0.2, 1.2, 0), 1.5);
    await table.time.advance(25_000);
    const newcomer = await table.join(9, 9, {}, 30);
    await table.time.advance(4000);
    assert.ok(bouncing(thrower) && bouncing(newcomer) && table.body.legs.length <= 12);
    assert.ok(distance(thrower.seen.position, newcomer.seen.position) < 0.5);
  });

  it("passes over a client with no engine when its owner leaves, and rests if only such are left", async () => {
    const { table } = current;
    const engine = await lively();
    const join = (physics, x) => ((table.physics = physics), table.join(x, 0, { delayMs: 30 }));
    const [thrower, bare, heir] = [await join(engine, 0), await join(undefined, 9), await join(engine, -9)];
    await table.give(thrower);
    thrower.throwAt(vec(-0.2, 1.2, 0), 1.5);
    await table.time.advance(500);
    await table.time.wait(thrower.session.room.leave());
    await table.time.advance(6000);
    assert.ok(table.body.owner === heir.seat && bouncing(bare) && bare.largestStepM < 0.2);
    await table.time.wait(heir.session.room.leave());
    await table.time.until(() => bare.seen.mode === "rest", 5000);
    assert.equal(table.body.legs.length, 0);
  });

  it("is drawn without a jump, and ends in one place, when its owner is cut off for 3 s", async () => {
    const { table } = current;
    const [thrower, watcher] = [await table.join(0, 0), await table.join(9, 9)];
    await table.give(thrower, { kind: "bouncy" });
    thrower.throwAt(vec(-1, 1.2, 0), 1);
    await table.time.until(() => table.body.mode === "flight");
    table.outage(thrower, 3000);
    await table.time.until(() => thrower.seen.mode === "rest" && watcher.seen.mode === "rest", 30_000);
    await table.time.advance(500);
    assert.deepEqual(thrower.seen.position, watcher.seen.position);
    assert.ok(Math.max(thrower.largestStepM, watcher.largestStepM) < 0.15);
  });

  const knot = (step, position, velocity = ZERO) => ({ ...at(position), velocity, step });
  const leg = (...knots) => writeLeg({ fromStep: 0, knots, ends: false });
  const far = Array.from({ length: 20 }, (_, i) => knot(100 * (i + 1), vec(0, 1.2, 0)));
  for (const [name, text, reason] of [
    ["is not a leg", "\u0000\u0000é", "malformed"],
    ["leaps across the room", leg(knot(2, vec(0, 1.2, 0)), knot(4, vec(30, 1.2, 0))), "implausible"],
    ["is faster than the body may be", leg(knot(30, vec(1, 1.2, 0), vec(500, 0, 0))), "too-fast"],
    ["spins faster than any body", leg({ ...knot(30, vec(0, 1.2, 0)), spin: vec(1e6, 0, 0) }), "too-fast"],
    ["reaches far into the future", leg(...far), "implausible"],
  ]) {
    it(`is refused if it ${name}, and the body falls`, async () => {
      const { table } = current;
      const [thrower, watcher] = [await table.join(0, 0), await table.join(9, 9)];
      await table.give(thrower);
      const act = { type: "release", body: "ball", act: 99, tenure: table.body.tenure, streamed: false };
      thrower.session.outbox.post([], [], [{ ...act, motion: at(thrower.hand), leg: text }]);
      await table.time.until(() => watcher.seen.mode === "rest", 10_000);
      assert.deepEqual(reasons(thrower), [reason]);
      assert.ok(distance(watcher.seen.position, vec(0, 0.1, 0)) < 0.05);
    });
  }

  it("cannot be caught away from its path", async () => {
    const { table } = current;
    const [thrower, cheat] = [await table.join(0, 0), await table.join(0, 3)];
    await table.give(thrower);
    thrower.throwAt(vec(-4, 1.2, 0));
    await table.time.advance(900);
    const grab = { type: "grab", hand: "right", offset: at(ZERO), flightS: 0.6, landed: false, streamed: false };
    cheat.session.outbox.post([], [], [{ ...grab, body: "ball", act: 1, tenure: table.body.tenure }]);
    await table.time.advance(1000);
    assert.deepEqual(reasons(cheat), ["out-of-reach"]);
  });
});
