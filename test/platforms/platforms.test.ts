import assert from "node:assert/strict";
import fc from "fast-check";
import { HOME, MOTIONS, Ride, SIZE } from "../../bench/platforms/ride.ts";
import { REFERENCE } from "../../gamekit/room/netcodes.ts";
import { Route } from "../../netcode/platform/route.ts";
import { compose, ORIGIN } from "../../schema/pose.ts";
import { add, distance, vec } from "../../schema/vector.ts";

const LINK = { delayMs: 100 };
const FEET = vec(1.5, 0, 0);
const HEAD = vec(1.5, 1.7, 0);
const ASHORE = vec(0, 0, 4);
const under = (valueM, mostM) => assert.ok(valueM <= mostM, `${valueM} m is over ${mostM} m`);

describe("a platform's route", () => {
  const point = fc.tuple(...Array(3).fill(fc.integer({ min: -20, max: 20 }))).map((xyz) => vec(...xyz));
  const move = fc.record({ afterMs: fc.nat(3000), to: point, durationS: fc.integer({ min: 1, max: 5 }) });

  it("has no step in place or speed however it is interrupted, and ends where it was last sent", () => {
    const property = fc.property(fc.array(move, { minLength: 1, maxLength: 6 }), (moves) => {
      let [route, atMs] = [new Route(ORIGIN), 0];
      for (const { afterMs, ...goal } of moves) {
        const before = route.at((atMs += afterMs));
        route = route.since(atMs).with("travel", atMs, { ...goal, rampS: 0.5 });
        under(distance(route.at(atMs).position, before.position), 1e-9);
        under(distance(route.at(atMs).velocity, before.velocity), 1e-9);
      }
      under(distance(route.at(atMs + 6000).position, moves.at(-1).to), 1e-9);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("platforms", () => {
  let ride;
  beforeEach(async () => (ride = await Ride.open()));
  afterEach(async () => {
    const refusals = ride.passengers.flatMap(({ refusals }) => refusals);
    await ride.time.stop();
    assert.deepEqual(refusals, []);
  });

  const state = (id) => ride.room.state.shared.bodies.get(id);
  const crate = (id, x, z) => ride.authority.add(id, { kind: "crate", position: vec(x, 0.15, z) });
  const rests = async (id) => {
    await ride.time.until(() => state(id).mode === "rest", 8000);
    await ride.skip(1500);
    assert.equal(state(id).platform, "deck");
  };

  async function board(motion, link) {
    const players = [await ride.join(FEET, link), await ride.join(ASHORE, link)];
    crate("crate", 1.5, 0.5);
    crate("base", 1, -0.5);
    await ride.skip(2500);
    MOTIONS[motion](ride.authority.platforms);
    return players;
  }

  async function lift(rider) {
    rider.reach(vec(1.5, 0.25, 0.5));
    await ride.skip(1200);
    rider.grip = true;
    await ride.skip(100);
    rider.reach(vec(1.5, 0.9, 0.5));
    await ride.skip(1200);
    assert.equal(state("crate").holder, rider.session.seat);
  }

  const cases = [
    ...Object.keys(MOTIONS).map((motion) => [motion, LINK, "100 ms"]),
    ["turntable", undefined, "a clean link"],
    ["lift", "wifi-congested", "wifi-congested"],
    ["shuttle", "3g", "3g"],
  ];
  for (const [motion, link, name] of cases) {
    it(`a ${motion} on ${name} carries a rider and crates, which can be stacked, and a newcomer sees the same`, async () => {
      const [rider, watcher] = await board(motion, link);
      await ride.time.advance(5000);
      assert.ok(
        watcher.frames.some(({ deck }) => distance(compose(deck, { ...ORIGIN, position: FEET }).position, FEET) > 2),
      );
      under(ride.slipM([1, "head"], HEAD), 0.01);
      under(ride.slipM([1, "right"]), 0.01);
      under(ride.slipM("crate", vec(1.5, 0.25, 0.5)), 0.001);
      await lift(rider);
      rider.reach(vec(1, 0.6, -0.5));
      await ride.skip(1500);
      rider.grip = false;
      await ride.time.advance(1500);
      for (const passenger of ride.passengers) under(passenger.largestStepM("crate"), 0.1);
      await rests("crate");
      await ride.join(ASHORE, link);
      await ride.skip(1500);
      await ride.time.advance(2000);
      under(ride.slipM("crate", vec(1, 0.55, -0.5)), 0.06);
      under(ride.slipM("crate", rider.track("crate")[0]), 0.001);
      under(ride.slipM("base", vec(1, 0.25, -0.5)), 0.01);
      under(ride.slipM([1, "head"], HEAD), 0.01);
      const deck = ride.authority.platforms.read("deck");
      const drawn = compose(deck, { ...ORIGIN, position: rider.track("crate")[0] });
      under(distance(ride.authority.read("crate").position, drawn.position), 0.001);
    });
  }

  for (const link of [undefined, "wifi-congested", "3g"]) {
    it(`a crate that is thrown aboard stays there, though its thrower leaves, on ${link ?? "a clean link"}`, async () => {
      const [thrower, watcher] = [await ride.join(vec(3, 0, 3.5), link), await ride.join(FEET, link)];
      ride.authority.add("crate", { position: vec(3.3, 1.2, 3.5) });
      await ride.skip(2500);
      thrower.grip = true;
      ride.authority.platforms.move("deck", { position: vec(19, -0.1, 0), durationS: 10 });
      await ride.time.until(() => ride.authority.platforms.read("deck").position.x > 2);
      Object.assign(thrower, { grip: false, velocity: vec(1, 2, -3.5) });
      await ride.time.until(() => state("crate").streamed);
      await ride.time.wait(thrower.session.room.leave());
      await ride.time.advance(1000);
      assert.ok(Math.min(...watcher.track("crate").map(({ y }) => y)) > 0.15);
      await rests("crate");
      await ride.time.advance(1000);
      under(watcher.slipM("crate"), 0.001);
      under(Math.abs(watcher.track("crate")[0].y - 0.25), 0.01);
    });
  }

  for (const netcode of [0, 1])
    it(`a player steps on and off a moving deck with no jump, under the ${netcode ? "reference" : "default"} netcode`, async () => {
      const [walker, watcher] = [await ride.join(vec(4, 0, 3), LINK), await ride.join(ASHORE, LINK)];
      if (netcode) ride.room.plugins.motion.setNetcode(REFERENCE);
      await ride.skip(2500);
      ride.authority.platforms.move("deck", { position: vec(19, -0.1, 0), durationS: 10 });
      await ride.time.advance(1000);
      for (const [mps, riding] of [
        [-1.4, "deck"],
        [1.4, undefined],
      ]) {
        walker.script = () => (walker.rig = { ...walker.rig, position: add(walker.rig.position, vec(0, 0, mps / 72)) });
        await ride.time.advance(1500);
        walker.script = undefined;
        await ride.time.advance(1000);
        assert.equal(walker.session.platforms.riding, riding);
        under(distance(...[walker, watcher].map((screen) => screen.track([1, "head"], !!riding).at(-1))), 0.01);
      }
      under(watcher.largestStepM([1, "head"]), 0.08);
    });

  it("a rider who hears of a reversal after it has begun is eased back with the deck", async () => {
    const [rider] = await board("shuttle", LINK);
    await ride.time.advance(1500);
    ride.room.plugins.impairment.set(rider.session.room.sessionId, { up: LINK, down: { delayMs: 700 } });
    ride.authority.platforms.move("deck", { position: HOME, durationS: 2 });
    await ride.time.advance(3000);
    under(ride.slipM([1, "head"], HEAD), 0.01);
    under(ride.slipM("crate"), 0.001);
    under(rider.largestStepM([1, "head"]), 0.1);
  });

  it("a crate that is let go just above a turntable lands where it was held", async () => {
    const [rider] = await board("turntable", LINK);
    await lift(rider);
    rider.reach(vec(1.5, 0.29, 0.5));
    await ride.skip(1500);
    const [held] = rider.track("crate");
    rider.grip = false;
    await ride.time.advance(1500);
    under(ride.strayM("crate", held).along, 0.01);
  });

  it("the room sees a load pass through a zone, and a stack falls when it takes the base away", async () => {
    await board("lift", LINK);
    const { authority } = ride;
    const entered = [];
    authority.addZone("top", { min: vec(1.3, 2, 0), max: vec(2, 2.1, 1) });
    authority.on("enter", ({ id }) => entered.push(id));
    await ride.time.advance(1000);
    authority.place("base", { position: add(authority.read("crate").position, vec(0, 0.3, 0)) });
    await ride.time.advance(1000);
    assert.deepEqual(entered, ["base", "crate"]);
    authority.remove("crate");
    await ride.time.advance(1000);
    await rests("base");
    under(ride.slipM("base", vec(1.5, 0.25, 0.5)), 0.02);
  });

  for (const motion of Object.keys(MOTIONS))
    it(`a rider of a ${motion} takes the top of a stack, which stands, and the room reads it in their hand`, async () => {
      const rider = await ride.join(FEET, "3g");
      for (const [i, id] of ["base", "middle", "crate"].entries())
        ride.authority.add(id, { kind: "crate", position: vec(1.5, 0.15 + 0.3 * i, 0.5) });
      await ride.skip(1000);
      rider.reach(vec(1.5, 0.85, 0.5));
      await ride.skip(2500);
      MOTIONS[motion](ride.authority.platforms);
      await ride.skip(500);
      rider.grip = true;
      await ride.skip(800);
      rider.reach(vec(1.5, 0.9, -0.3));
      await ride.skip(1500);
      for (let i = 0; i < 8; i++) {
        await ride.time.advance(400);
        const held = compose(ride.authority.platforms.read("deck"), {
          ...ORIGIN,
          position: rider.track("crate").at(-1),
        });
        under(distance(ride.authority.read("crate").position, held.position), 0.01);
      }
      under(ride.slipM("base", vec(1.5, 0.25, 0.5)), 0.01);
      under(ride.slipM("middle", vec(1.5, 0.55, 0.5)), 0.01);
    });

  it("a tall stack does not creep on a turntable while a rider beside it holds something", async () => {
    const rider = await ride.join(FEET, "3g");
    const heightsM = [0.25, 0.55, 0.85, 1.15];
    for (const [i, y] of heightsM.entries())
      ride.authority.add(`tier${i}`, { kind: "crate", position: vec(1.5, y - 0.1, 0.5) });
    crate("crate", 1.5, -0.5);
    const rested = [];
    ride.authority.on("rest", ({ id }) => rested.push(id));
    await ride.skip(1000);
    MOTIONS.turntable(ride.authority.platforms);
    rider.grip = true;
    await ride.skip(3000);
    ride.authority.give("crate", rider.session.seat, "right");
    await ride.time.advance(25_000);
    assert.equal(state("crate").holder, rider.session.seat);
    assert.deepEqual(rested, []);
    for (const [i, y] of heightsM.entries()) under(ride.slipM(`tier${i}`, vec(1.5, y, 0.5)), 0.001);
  });

  for (const [how, drop] of Object.entries({
    "the room gives it to an open hand": (rider) => ride.authority.give("crate", rider.session.seat, "right"),
    "its holder leaves": async (rider) => {
      rider.grip = true;
      ride.authority.give("crate", rider.session.seat, "right");
      await ride.time.advance(1000);
      await ride.time.wait(rider.session.room.leave());
    },
  }))
    it(`a crate falls straight to a moving deck when ${how}`, async () => {
      const [rider, watcher] = [await ride.join(vec(0, 0, 0), "3g"), await ride.join(FEET, "3g")];
      crate("crate", -1, -1);
      await ride.skip(2500);
      ride.authority.platforms.move("deck", { position: vec(30, -0.1, 0), durationS: 12 });
      await ride.time.advance(2000);
      await drop(rider);
      await ride.time.advance(3000);
      under(distance(watcher.track("crate").at(-1), vec(0.3, 0.25, 0)), 0.1);
    });

  it("takes a crate that is being knocked about into a zone once, though its samples come late", async () => {
    const rider = await ride.join(FEET, "3g");
    ride.room.plugins.motion.setNetcode(REFERENCE);
    crate("crate", 0, 0);
    const crossings = [];
    for (const type of ["enter", "leave"]) ride.authority.on(type, ({ zone }) => crossings.push(`${type} ${zone}`));
    for (let x = 1; x < 20; x++) ride.authority.addZone(`${x}`, { min: vec(x, -9, -9), max: vec(99, 9, 9) });
    await ride.skip(2500);
    ride.authority.platforms.move("deck", { position: vec(24, -0.1, 0), durationS: 12 });
    for (let i = 0; i < 6; i++) {
      await ride.time.advance(1000);
      Object.assign(rider, { grip: true, velocity: undefined });
      ride.authority.give("crate", rider.session.seat, "right");
      await ride.time.advance(400);
      rider.grip = false;
      await ride.time.advance(600);
    }
    await ride.time.advance(3000);
    assert.deepEqual(
      crossings,
      Array.from({ length: 19 }, (_, i) => `enter ${i + 1}`),
    );
  });

  it("carries a rig whose page gives up frames before `begin`, as when a headset has no pose", async () => {
    const [rider] = await board("shuttle", LINK);
    rider.script = () => (rider.rig = rider.session.platforms.carry(performance.now() - 5, rider.rig));
    await ride.time.advance(2000);
    under(ride.slipM([1, "head"], HEAD), 0.01);
  });

  it("removing a platform drops its load, and lets its rider go", async () => {
    const [rider] = await board("lift", LINK);
    await ride.time.advance(2000);
    ride.authority.platforms.remove("deck");
    await ride.time.advance(5000);
    assert.equal(rider.session.platforms.riding, undefined);
    for (const passenger of ride.passengers)
      under(distance(passenger.track("crate").at(-1), vec(1.5, -1.85, 0.5)), 0.1);
  });

  it("names the cause of a mistake", async () => {
    await ride.join(FEET);
    const { platforms } = ride.authority;
    assert.throws(() => platforms.add("deck", { position: HOME, size: SIZE }), /already a platform "deck"/);
    assert.throws(() => platforms.add("lift", { position: HOME }), /size/);
    assert.throws(() => platforms.move("lift", { position: HOME, durationS: 1 }), /no platform "lift"/);
    assert.throws(() => platforms.move("deck", { position: HOME, durationS: 0 }), /durationS/);
    assert.throws(() => platforms.move("deck", { position: vec(9000, 0, 0), durationS: 1 }), /outside the world/);
  });
});
