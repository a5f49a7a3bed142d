import assert from "node:assert/strict";
import { BoxGeometry, PlaneGeometry } from "three";
import { rapierPhysics } from "../../client/net/index.ts";
import { fromTurn, IDENTITY, ORIGIN } from "../../schema/pose.ts";
import { distance, length, vec, ZERO } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";

const FLOOR = { min: vec(-20, -1, -20), max: vec(20, 0, 20) };
const meshOf = (geometry) => ({ vertices: geometry.attributes.position.array, indices: geometry.index?.array });
const GROUND = { form: meshOf(new PlaneGeometry(40, 40, 60, 60).rotateX(-Math.PI / 2)) };
const LYING = fromTurn(vec(0, 0, Math.PI / 2));
const bead = (i) => ({ form: 0.03, position: vec(0.1 * Math.cos(i * 0.52), 0, 0.1 * Math.sin(i * 0.52)) });
const shapes = {
  ball: { form: 0.1, spinDamping: 6 },
  bouncy: { form: 0.1, restitution: 0.7, spinDamping: 6 },
  puck: { form: vec(0.2, 0.1, 0.2), friction: 0 },
  can: { form: { cylinder: { radiusM: 0.1, heightM: 0.3 } } },
  pill: { form: { capsule: { radiusM: 0.05, heightM: 0.6 } } },
  crate: { form: { parts: [{ form: { parts: [{ form: vec(0.3, 0.3, 0.3) }] }, position: vec(0, 0.15, 0) }] } },
  ring: { form: { parts: Array.from({ length: 12 }, (_, i) => bead(i)) } },
  feather: { form: 0.1, drag: 4 },
};

/** Lets a body go in a scene, and returns its motion at each step. */
async function drop(scene, kind, position, { rotation = IDENTITY, velocity = ZERO, steps = 180 } = {}) {
  const world = (await rapierPhysics({ shapes, ...scene })).createWorld();
  world.put("it", kind, { position, rotation, velocity, spin: ZERO }, "awake");
  const motions = Array.from({ length: steps }, () => (world.step(), world.read("it")));
  world.free();
  return motions;
}
const endOf = async (...how) => (await drop(...how)).at(-1).position;
const near = (got, wanted, withinM = 0.015) => assert.ok(distance(got, wanted) < withinM, JSON.stringify(got));

describe("a level", () => {
  for (const landing of [true, false])
    it(`knows a bounce on a mesh for ${landing ? "a" : "no"} landing, wherever in a step it comes`, async () => {
      const other = { min: vec(10, 0, 0), max: vec(11, 1, 1), landing: !landing };
      const physics = await rapierPhysics({ shapes, boxes: [other], scenery: [{ ...GROUND, landing }] });
      const world = physics.createWorld();
      for (let heightM = 0.5; heightM < 4; heightM += 0.013) {
        const launch = { position: vec(0, heightM, 0), rotation: IDENTITY, velocity: vec(1, -heightM, 0), spin: ZERO };
        world.put("it", "bouncy", launch, "awake");
        while (world.read("it").velocity.y < 0) world.step();
        assert.equal(world.glances("it"), !landing, `from ${heightM} m`);
        world.remove("it");
      }
      world.free();
    });

  for (const [name, scene] of Object.entries({ box: { boxes: [FLOOR] }, mesh: { scenery: [GROUND] } }))
    for (const [kind, restM, rotation] of [
      ["ball", 0.1],
      ["can", 0.15],
      ["pill", 0.05, LYING],
      ["crate", 0],
      ["ring", 0.03],
    ])
      it(`holds a ${kind} on a ${name}, whether it is let go above it or in it`, async () => {
        for (const y of [0.4, -0.02, -0.5])
          near(await endOf(scene, kind, vec(1.1, y, 0.3), { rotation }), vec(1.1, restM, 0.3), 0.03);
      });

  it("stops a fast ball at a mesh, from either side, with or without indices", async () => {
    const wall = { form: meshOf(new PlaneGeometry(9, 9).toNonIndexed()) };
    for (const side of [-1, 1]) {
      const how = { velocity: vec(0, 0, -50 * side), steps: 30 };
      const motions = await drop({ scenery: [GROUND, wall] }, "ball", vec(0.3, 1, 3 * side), how);
      assert.ok(motions.every(({ position }) => position.z * side > 0));
    }
  });

  it("lets a box slide over a mesh's seams", async () => {
    const scene = { scenery: [{ ...GROUND, friction: 0 }] };
    near(await endOf(scene, "puck", vec(-5, 0.05, 0), { velocity: vec(3, 0, 1) }), vec(4, 0.05, 3), 0.1);
  });

  it("rolls a ball down a ramp, and down a turned box", async () => {
    const ramp = { form: { ramp: vec(2, 1, 2) }, position: vec(0, 0.5, 0) };
    const plank = { form: vec(2, 0.1, 2), position: vec(0, 0.5, 0), rotation: fromTurn(vec(0.45, 0, 0)) };
    for (const slope of [ramp, plank])
      for (const y of [1, slope === ramp ? 0.45 : 0.52]) {
        const end = await endOf({ boxes: [FLOOR], scenery: [slope] }, "ball", vec(0, y, 0), { steps: 300 });
        assert.ok(end.z > 0.9 && Math.abs(end.y - 0.1) < 0.01, JSON.stringify(end));
      }
  });

  it("pushes a body out of a closed mesh by the nearest face", async () => {
    const scenery = [GROUND, { form: meshOf(new BoxGeometry(1, 1, 4)), position: vec(0, 0.5, 0) }];
    near(await endOf({ scenery }, "ball", vec(0, 0.8, 0.1)), vec(0, 1.1, 0.1));
    near(await endOf({ scenery }, "ball", vec(0.35, 0.4, 0.1)), vec(0.6, 0.1, 0.1));
  });

  it("leaves a body under a shelf, in a room that is the inside of a box, or round a peg", async () => {
    const shelf = { form: meshOf(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2)), position: vec(0, 1, 0) };
    near(await endOf({ scenery: [GROUND, shelf] }, "ball", vec(0.1, 0.7, 0)), vec(0.1, 0.1, 0));
    const room = { form: meshOf(new BoxGeometry(4, 2.5, 4)), position: vec(0, 1.25, 0) };
    near(await endOf({ scenery: [room] }, "ball", vec(1.5, 1.5, 0)), vec(1.5, 0.1, 0));
    const peg = { form: { cylinder: { radiusM: 0.02, heightM: 1 } } };
    near(await endOf({ boxes: [FLOOR], scenery: [peg] }, "ring", vec(0, 0.3, 0)), vec(0, 0.03, 0));
  });

  it("brings a rolling capsule or cylinder to rest, but not on a slope of 5°", async () => {
    const slope = { form: vec(9, 0.1, 9), position: vec(0, -0.05, 0), rotation: fromTurn(vec(0.087, 0, 0)) };
    for (const kind of ["pill", "can"]) {
      const how = { rotation: LYING, velocity: vec(0, 0, 2), steps: 600 };
      for (const scene of [{ boxes: [FLOOR] }, { scenery: [GROUND] }])
        assert.deepEqual((await drop(scene, kind, vec(0, 0.3, 0), how)).at(-1).velocity, ZERO, kind);
      assert.ok((await endOf({ scenery: [slope] }, kind, vec(0, 0.11, 0), { rotation: LYING })).z > 0.3, kind);
    }
  });

  it("slows a fall to gravity over drag", async () => {
    const { velocity } = (await drop({ boxes: [] }, "feather", ZERO)).at(-1);
    assert.ok(Math.abs(length(velocity) - 9.81 / 4) < 0.15);
  });

  it("gives Rapier's world, bodies and steps to the game", async () => {
    const scene = {
      boxes: [],
      onWorld: (world, rapier) => world.createCollider(rapier.ColliderDesc.cuboid(50, 1, 50)),
      onBody: (body, kind) => body.lockRotations(kind === "ball"),
      onStep: (body, _kind, stepS) => body.applyImpulse(vec(8 * stepS, 0, 0), true),
    };
    const { position, spin } = (await drop(scene, "ball", vec(0, 0.8, 0), { steps: 60 })).at(-1);
    assert.ok(position.x > 0.5 && Math.abs(position.y - 1.1) < 0.01 && length(spin) === 0);
  });

  it("is built once, however many worlds stand on it and are freed", async () => {
    const built = new Set();
    const onWorld = (world) => world.forEachCollider(({ shape }) => built.add(shape.intoRaw()));
    const physics = await rapierPhysics({ scenery: [GROUND], shapes, onWorld });
    for (let i = 0; i < 3; i++) physics.createWorld().free();
    assert.equal(built.size, 1);
  });

  it("measures the gaps to each form, as strikes need", async () => {
    const { solids } = await rapierPhysics({ boxes: [], shapes });
    const above = { position: vec(0, 1, 0), rotation: IDENTITY };
    for (const [kind, topM] of Object.entries({ can: 0.15, pill: 0.3, crate: 0.3 })) {
      const { gapM, normal } = solids.contact(solids.of(kind), ORIGIN, solids.of("ball"), above);
      assert.ok(Math.abs(gapM - (0.9 - topM)) < 0.001 && normal.y > 0.99 && solids.of(kind).radiusM >= topM, kind);
    }
    assert.ok(Math.abs(solids.contact(solids.of("crate"), ORIGIN, solids.of("crate"), above).gapM - 0.7) < 0.001);
    near(solids.of("crate").centre, vec(0, 0.15, 0), 0.001);
  });

  it("names what is wrong with it", async () => {
    const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
    for (const [surface, message] of [
      [{ form: { vertices: triangle.slice(1) } }, /scenery\.0\.form\.vertices\.length is 8/],
      [{ form: { vertices: triangle.with(4, NaN) } }, /vertices\.4 is NaN/],
      [{ form: { vertices: triangle, indices: [0, 1, 3] } }, /indices\.2 is 3.*from 0 to 2/],
      [{ form: { capsule: { radiusM: 1, heightM: 1 } } }, /twice radiusM/],
      [{ form: { cylinder: { radius: 1 } } }, /unknown key "radius".*radiusM/],
      [{ form: { cone: 1 } }, /\{ capsule \}/],
      [{ form: { parts: [] } }, /at least one part/],
      [{ form: { parts: [{ form: { vertices: triangle } }] } }, /whole piece of scenery/],
      [{ form: 1, rotation: vec(0, 1, 0) }, /rotation\.w is nothing/],
      [{ form: 1, landing: 0 }, /landing is 0/],
    ])
      await assert.rejects(rapierPhysics({ scenery: [surface], shapes }), message);
  });
});

describe("a throw in a level", () => {
  const current = useTable();
  const story = () => current.table.events.map(({ name, cause }) => cause ?? name);

  for (const [landing, netcode] of [
    [false, 0],
    [false, 1],
    [true, 0],
  ])
    it(`is ${landing ? "dropped" : "caught"} after a bounce where landing is ${landing}, under netcode ${netcode}`, async () => {
      const { table } = current;
      const top = { form: meshOf(new BoxGeometry(2, 0.05, 2)), position: vec(2, 0.75, 0), landing };
      table.physics = await rapierPhysics({ scenery: [GROUND, top], shapes });
      const [thrower, catcher] = [await table.join(0, 0), await table.join(3.4, 0)];
      table.useNetcode(netcode);
      await table.give(thrower, { kind: "bouncy" });
      catcher.catchWithin(0.7);
      thrower.throwAt(vec(2, 0.87, 0.1));
      await table.time.until(() => table.body.holder === catcher.seat, 5000);
      assert.deepEqual(story(), ["grab", "release", ...(landing ? ["missed", "grab"] : ["grab", "catch"])]);
    });

  it("lands on the floor after a bounce that was no landing", async () => {
    const { table } = current;
    const top = { min: vec(1, 0.7, -1), max: vec(3, 0.75, 1), landing: false };
    table.physics = await rapierPhysics({ boxes: [top], scenery: [GROUND], shapes });
    const [thrower, other] = [await table.join(0, 0), await table.join(4.5, 0)];
    await table.give(thrower, { kind: "bouncy" });
    other.catchWithin(3, () => other.lowestM < 0.15 && other.seen.position.y > 0.3);
    thrower.throwAt(vec(2, 0.87, 0));
    await table.time.until(() => table.body.holder === other.seat, 6000);
    assert.deepEqual(story(), ["grab", "release", "missed", "grab"]);
  });

  for (const link of ["none", "wifi-congested", "3g"])
    it(`ends at the foot of a ramp for all on ${link}, though its thrower leaves and another comes late`, async () => {
      const { table } = current;
      const ramp = { form: { ramp: vec(3, 1, 3) }, position: vec(0, 0.5, -3) };
      table.physics = await rapierPhysics({ scenery: [GROUND, ramp], shapes });
      const preset = link === "none" ? {} : link;
      const [thrower, other] = [await table.join(0, 0, preset), await table.join(6, 0, preset)];
      await table.give(thrower);
      thrower.throwAt(vec(0, 0.8, -3.5));
      await table.time.until(() => table.body.mode === "flight");
      void thrower.session.room.leave();
      const late = await table.join(-6, 0, preset);
      await table.time.until(() => table.body.mode === "rest", 20_000);
      await table.time.advance(2000);
      const { x, y, z } = table.body;
      assert.ok(z > -1.6 && Math.abs(y - 0.1) < 0.01, `${y} ${z}`);
      for (const { seen } of [other, late]) near(seen.position, vec(x, y, z), 0.001);
    });
});
