import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { CAR_LENGTH_M, IDLE } from "../../rooms/race/rules/car.ts";
import { LAP_M } from "../../rooms/race/rules/course.ts";
import { Rig, type Script, under } from "../../bench/race/rig.ts";
import { Driver } from "../../rooms/race/driver/driver.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { carTracks, controlsTrack } from "../../rooms/race/state.ts";
import { distance } from "../../schema/vector.ts";

const FULL = { steer: 0, throttle: 1 };
const ONE_LAP = { preset: "race-200", rules: { laps: 1 } };

function bots(): Script {
  const drivers = [1, 2, 3, 4].map((seat) => new Driver(new Random(seat)));
  return (seat, view) => drivers[seat - 1]!.drive(view);
}

describe("race: the room", () => {
  it("shows four drivers on bad links the same collisions and the same finish", () => {
    const links = [{}, { delayMs: 60, jitterMs: 20 }, { delayMs: 250 }, { delayMs: 40, loss: { rate: 0.03 } }];
    return Rig.run({ links, rules: { laps: 2 } }, async (rig) => {
      await rig.finish(bots());
      const { race } = rig.room;
      assert.ok(race.collisions > 0);
      const seen = rig.clients.map((_, i) => [
        ...new Set(rig.frames.flatMap((views) => views[i]!.collisions.map((each) => JSON.stringify(each)))),
      ]);
      for (const [i, { cars }] of rig.screens.entries()) {
        assert.equal(seen[i]!.length, race.collisions);
        assert.deepEqual(seen[i], seen[0]);
        const byPlace = cars.toSorted((a, b) => a.place - b.place);
        assert.deepEqual(
          byPlace.map(({ seat }) => seat),
          race.standings().map(({ seat }) => seat),
        );
        assert.ok(byPlace.every(({ finishS }, n) => finishS! >= (byPlace[n - 1]?.finishS ?? 1)));
      }
    });
  });

  it("eases corrections in, so that no car jumps", () =>
    Rig.run({ ...ONE_LAP, seats: 4 }, async (rig) => {
      await rig.finish(bots());
      const steps = rig.frames
        .slice(1)
        .flatMap((views, n) =>
          views.flatMap(({ cars }, i) =>
            cars.map(({ pose }, car) => distance(pose.position, rig.frames[n]![i]!.cars[car]!.pose.position)),
          ),
        );
      const longestM = steps.reduce((a, b) => Math.max(a, b));
      assert.ok(longestM < 0.15, `${longestM} m in a frame`);
    }));

  it("only nudges a car for a collision that was wrongly predicted, takes that back, and announces none", () =>
    Rig.run({ preset: "race-500" }, async (rig) => {
      await rig.countDown(() => FULL);
      await rig.drive(1000, () => FULL);
      // Seat 2 twitches towards seat 1 and away again, and seat 1 is shown it coming straight through.
      const frames = [];
      for (const [forMs, steer] of [
        [90, -1],
        [180, 1],
        [90, -1],
        [900, 0],
      ] as const) {
        frames.push(...(await rig.drive(forMs, (seat) => ({ steer: seat === 2 ? steer : 0, throttle: 1 }))));
      }
      const sides = frames.map(([view]) => view!.cars.map(({ pose }) => pose.position.z));
      assert.equal(rig.room.race.collisions, 0);
      assert.ok(sides.some(([own, rival]) => Math.abs(own! - rival!) < 0.2));
      const nudgesM = sides.map(([own]) => Math.abs(own! - sides[0]![0]!));
      assert.ok(Math.max(...nudgesM) < 0.05, `nudged by ${Math.max(...nudgesM)} m`);
      assert.ok(nudgesM.at(-1)! < 0.005, `left ${nudgesM.at(-1)} m off`);
      assert.deepEqual(
        frames.flat().flatMap(({ collisions }) => collisions),
        [],
      );
    }));

  it("holds a driver's own input as each scheme says, and follows a change of link", async () => {
    const holds = async (scheme) =>
      Rig.run({ ...under(scheme), links: [{ delayMs: 20 }, { delayMs: 180 }] }, async (rig) => {
        await rig.countDown();
        await rig.drive(500, () => IDLE);
        const frames = await rig.drive(500, () => FULL);
        const movedMs = [0, 1].map(
          (i) => frames.find((views) => views[i]!.cars[i]!.speedMps > 0)![i]!.nowMs - frames[0]![i]!.nowMs,
        );
        rig.room.setLink(2, { delayMs: 30 });
        await rig.drive(4000, () => IDLE);
        return [...movedMs, rig.clients[0]!.session.holdMs];
      });
    const near = (found, expected) => found.every((ms, i) => Math.abs(ms - expected[i]) <= 20) || found;
    assert.equal(near(await holds("static-delay"), [200, 200, 50]), true);
    assert.equal(near(await holds("adaptive-delay"), [240, 240, 90]), true);
    assert.equal(near(await holds("dead-reckoning"), [0, 0, 0]), true);
    assert.ok((await holds("hybrid")).every((ms) => ms > 0 && ms <= 50));
  });

  const quitters = {
    leaves: (rig) => void rig.clients[1].leave(),
    "loses the connection": (rig) => {
      rig.clients[1].session.room.reconnection.enabled = false;
      rig.clients[1].session.room.connection.close(4010);
    },
  };
  for (const [how, quit] of Object.entries(quitters)) {
    it(`is not held up by a driver who ${how}`, () =>
      Rig.run(ONE_LAP, async (rig) => {
        await rig.drive(6000, bots());
        quit(rig);
        await rig.finish();
        const { cars, result, nowMs } = rig.screens[0]!;
        assert.deepEqual([result?.completed, cars[0]!.place, cars[1]!.retired], [true, 1, true]);
        assert.ok(nowMs - rig.room.state.startAtMs < cars[0]!.finishS! * 1000 + 500);
      }));
  }

  it("ends without a driver who only stands there, and starts the rematch from the grid", () =>
    Rig.run(ONE_LAP, async (rig) => {
      const grid = (await rig.countDown()).at(-1)![0]!.cars.map(({ pose }) => pose);
      const driver = bots();
      await rig.finish((seat, ...rest) => (seat === 1 ? driver(seat, ...rest) : IDLE));
      assert.ok(rig.room.race.elapsedS < 35 && rig.screens[1]!.cars[1]!.retired);
      rig.clients.forEach((client) => client.ready());
      await rig.drive(1500, () => FULL);
      for (const { phase, cars } of rig.screens) {
        assert.equal(phase, "countdown");
        assert.deepEqual(
          cars.map(({ pose, lapsS, retired }) => [pose, lapsS, retired]),
          grid.map((pose) => [pose, [], false]),
        );
      }
    }));

  it("lets a driver drive on after a reconnect, and a spectator join in mid-race", async () => {
    const kit = await loadKit("race");
    await Rig.run(ONE_LAP, async (rig) => {
      await rig.drive(5000, bots());
      rig.clients[1]!.session.room.connection.close(4010);
      await rig.time.advance(3000);
      const room = await rig.time.wait(rig.time.client().joinById(rig.room.roomId, { spectate: true }));
      const spectator = await rig.time.wait(kit.open(room));
      let view;
      for (let i = 0; i < 100; i++) {
        await rig.time.advance(14);
        view = spectator.frame(performance.now());
      }
      await rig.time.advance(500);
      for (const { seat, pose } of view.cars)
        assert.ok(distance(pose.position, rig.room.race.positionAt(seat, view.nowMs)!) < CAR_LENGTH_M / 2);
      await rig.finish();
      assert.ok(rig.screens[1]!.cars.every(({ finishS }) => finishS! > 0));
    });
  });

  it("takes no more than full throttle from a client, nor its word for where its car is", () =>
    Rig.run({ preset: "race-100" }, async (rig) => {
      const { session } = rig.clients[1]!;
      const refusals = [];
      session.events.on("refused", ({ reason }) => refusals.push(reason));
      const write = session.outbox.write.bind(session.outbox);
      session.outbox.write = (track: any, value: any) =>
        write(
          track,
          track.id === controlsTrack.id ? { ...value, recent: Array(4).fill({ steer: 0, throttle: 900 }) } : value,
        );
      await rig.countDown(() => FULL);
      await rig.drive(1500, () => FULL);
      const [honest, greedy] = rig.room.race.entrants;
      assert.ok(honest!.car.vx > 3 && Math.abs(honest!.car.x - greedy!.car.x) < 1e-6);
      write(carTracks[1]!, { ...greedy!.car, x: -7 });
      session.outbox.hurry();
      await rig.drive(300, () => FULL);
      assert.equal(refusals[0], "malformed");
      assert.ok(Math.abs(honest!.car.x - greedy!.car.x) < 1e-6);
    }));

  for (const leadSteps of [-1e6, 1e6]) {
    it(`runs on when a driver dates their controls ${leadSteps} steps off`, () =>
      Rig.run(ONE_LAP, async (rig) => {
        const { outbox } = rig.clients[1]!.session;
        const write = outbox.write.bind(outbox);
        outbox.write = (track: any, value: any) =>
          write(track, track.id === controlsTrack.id ? { ...value, leadSteps } : value);
        await rig.drive(20_000, bots());
        const { race } = rig.room;
        assert.ok(race.elapsedS > 16 && race.elapsedS < 17.5, `${race.elapsedS} s`);
        assert.ok(race.entrants[0]!.status === "finished" && race.entrants[1]!.progress.distanceM < LAP_M / 2);
      }));
  }

  it("drives nowhere on a stick that reads NaN", () =>
    Rig.run({ seats: 1 }, async (rig) => {
      await rig.drive(4000, () => ({ steer: NaN, throttle: NaN }));
      assert.ok(distance(rig.screens[0]!.cars[0]!.pose.position, rig.frames[0]![0]!.cars[0]!.pose.position) < 0.002);
    }));

  it("refuses a number of laps or seats that it does not have", async () => {
    await assert.rejects(
      Rig.run({ rules: { laps: 0 } }, async () => 0),
      /laps is 0/,
    );
    await assert.rejects(
      Rig.run({ seats: 5 }, async () => 0),
      /seats is 5/,
    );
  });
});
