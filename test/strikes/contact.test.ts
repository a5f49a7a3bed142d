import assert from "node:assert/strict";
import fc from "fast-check";
import { RapierSolids } from "../../client/net/solids.ts";
import { loadRapier } from "../../core/rapier.ts";
import { closingMps, rebound } from "../../netcode/strike/rebound.ts";
import { sweep } from "../../netcode/strike/sweep.ts";
import { compose, fromTurn, IDENTITY, inverse, multiply, ORIGIN, rotate } from "../../schema/pose.ts";
import { addScaled, distance, dot, length, scale, sub, vec, ZERO } from "../../schema/vector.ts";

const rapier = await loadRapier();
const { ColliderDesc, Compound, Capsule, Cuboid } = rapier;
const COLLIDERS = {
  ball: () => ColliderDesc.ball(0.02).setRestitution(0.8).setFriction(1),
  blade: () => ColliderDesc.cuboid(0.1, 0.1, 0.01).setFriction(1),
  crate: () => ColliderDesc.cuboid(0.05, 0.08, 0.05).setRestitution(0.5),
  rod: () => ColliderDesc.capsule(0.4, 0.01),
  puck: () => ColliderDesc.cylinder(0.01, 0.04),
  club: () =>
    new ColliderDesc(
      new Compound(
        [new Capsule(0.4, 0.01), new Cuboid(0.05, 0.02, 0.01)],
        [ZERO, vec(0, 0.4, 0)],
        [IDENTITY, IDENTITY],
      ),
    ),
};
const solids = new RapierSolids(rapier, (kind) => COLLIDERS[kind]());
const kinds = fc.constantFrom(...Object.keys(COLLIDERS));
const real = (min, max) => fc.integer({ min: 0, max: 1000 }).map((i) => min + ((max - min) * i) / 1000);
const vector = (most) => fc.tuple(...Array(3).fill(real(-most, most))).map(([x, y, z]) => vec(x, y, z));
const at = (position, rotation = IDENTITY) => ({ position, rotation });
const near = (actual, expected, within) =>
  assert.ok(distance(actual, expected) <= within, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);

describe("a sweep", () => {
  const course = fc.record({
    kind: kinds,
    middle: vector(0.06),
    shift: vector(0.3),
    tilt: vector(3),
    turn: vector(0.5),
  });
  const moverOf = ({ kind, middle, shift, tilt, turn }) => ({
    solid: solids.of(kind),
    at: (share) => at(addScaled(middle, shift, share - 0.5), multiply(fromTurn(scale(turn, share)), fromTurn(tilt))),
  });

  it("finds the first touch of any two shapes that move and turn, as a search in tiny steps does", () => {
    let touches = 0;
    const property = fc.property(course, course, (first, second) => {
      const [a, b] = [moverOf(first), moverOf(second)];
      const gapM = (share) => solids.contact(a.solid, a.at(share), b.solid, b.at(share)).gapM;
      const touch = sweep(solids, a, b);
      for (let share = 0; share < (touch?.share ?? 1); share += 0.01) assert.ok(gapM(share) > -0.004);
      if (!touch?.share) return;
      touches++;
      // The gap is read just before the touch, since Rapier's depths for two cylinders are erratic.
      assert.ok(Math.abs(gapM(touch.share - 0.001)) < 0.004);
    });
    fc.assert(property, { seed: 1, numRuns: 120 });
    assert.ok(touches > 30, `${touches} touches`);
  });

  it("meets a ball on the arc of a swing, which lies beyond the straight line between two frames", () => {
    const swung = (share) => compose(at(ZERO, fromTurn(vec(1.2 * share - 0.6, 0, 0))), at(vec(0, 0.5, 0)));
    const ball = { solid: solids.of("ball"), at: () => at(vec(0, 0.59, 0)) };
    const touch = sweep(solids, { solid: solids.of("blade"), at: swung }, ball);
    assert.ok(Math.abs(touch.share - (0.6 - Math.asin(0.03 / 0.59)) / 1.2) < 0.002);
    assert.ok(touch.normal.z > 0.99);
  });
});

describe("a rebound", () => {
  const moving = (kind, pose, velocity, spin = ZERO) => ({
    solid: solids.of(kind),
    motion: { ...pose, velocity, spin },
  });
  const contactOf = (a, b) => solids.contact(a.solid, a.motion, b.solid, b.motion);
  const off = (bat, body) => rebound(bat, body, contactOf(bat, body));

  it("returns a ball at the bat's speed plus the bounce of their closing speed", () => {
    const ball = moving("ball", at(vec(0.05, 0, 0.03)), vec(0, 0, -15));
    const { velocity, spin } = off(moving("blade", ORIGIN, vec(0, 0, 12)), ball);
    near(velocity, vec(0, 0, 12 + 0.8 * 27), 0.01);
    near(spin, ZERO, 0.5);
  });

  it("gives a brushed ball two sevenths of the brush, and the spin with which it rolls on the bat", () => {
    const { velocity, spin } = off(moving("blade", ORIGIN, vec(0, 3.5, 5)), moving("ball", at(vec(0, 0, 0.03)), ZERO));
    near(velocity, vec(0, 1, 9), 0.01);
    near(spin, vec(125, 0, 0), 0.5);
  });

  it("takes the bat's speed at the point of contact, when the bat only turns", () => {
    const bat = moving("rod", ORIGIN, ZERO, vec(10, 0, 0));
    assert.ok(Math.abs(off(bat, moving("ball", at(vec(0, 0.3, 0.0301)), ZERO)).velocity.z - 1.8 * 3) < 0.02);
  });

  it("does not spin a box that is hit squarely", () => {
    const { velocity, spin } = off(
      moving("blade", ORIGIN, vec(0, 0, 4)),
      moving("crate", at(vec(0.02, 0, 0.0601)), ZERO),
    );
    near(velocity, vec(0, 0, 6), 0.01);
    near(spin, ZERO, 0.1);
  });

  it("parts any body from the bat at the materials' bounce, and adds no energy as the bat sees it", () => {
    const property = fc.property(kinds, vector(3), vector(15), vector(30), vector(12), (kind, tilt, v, w, batMps) => {
      const bat = moving("blade", ORIGIN, batMps);
      const body = moving(kind, at(vec(0, 0, 0.6), fromTurn(tilt)), v, w);
      const contact = contactOf(bat, body);
      const after = rebound(bat, body, contact);
      const closing = closingMps(bat, body, contact);
      if (closing <= 0) return assert.deepEqual(after, body.motion);
      const { restitution, inertia } = body.solid;
      assert.ok(Math.abs(closingMps(bat, { ...body, motion: after }, contact) + restitution * closing) < 1e-4);
      const energy = ({ velocity, spin, rotation }) => {
        const { x, y, z } = rotate(inverse(multiply(rotation, inertia.axes)), spin);
        return length(sub(velocity, batMps)) ** 2 + dot(inertia.moments, vec(x * x, y * y, z * z));
      };
      assert.ok(energy(after) <= 1.02 * energy(body.motion));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
