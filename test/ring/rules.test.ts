import assert from "node:assert/strict";
import fc from "fast-check";
import { confine, GOAL, POLE, RING, START, TABLE } from "../../rooms/ring/rules/layout.ts";
import { RIM } from "../../rooms/ring/rules/rim.ts";
import { add, distance, flatDistance, vec } from "../../schema/vector.ts";
import { beside, usePair } from "./pair.ts";

for (const netcode of ["reference", "adaptive"]) {
  describe(`the ring's rules under ${netcode}`, () => {
    const pair = usePair();
    beforeEach(() => pair.open({ netcode, links: [0, { delayMs: 20, jitterMs: 8 }] }));
    const fell = async () => {
      await pair.time.advance(2500);
      assert.deepEqual([pair.story, pair.room.state.drops], [["lift", "released"], 1]);
      assert.ok(pair.heightM < 0.1);
    };

    it("times a carry from leaving the first pole to sitting on the second, and keeps the forces", async () => {
      const results = [];
      pair.room.trials.events.on("result", (result) => results.push(result));
      await pair.aloft();
      await pair.both(vec(0.35, 0, 0), 1500);
      await pair.both(vec(0, -0.33, 0), 1500);
      await pair.time.advance(500);
      const [{ completed, completionS, fields }] = results;
      assert.deepEqual([completed, fields.drops], [true, 0]);
      assert.ok(completionS > 5.5 && completionS < 6, `${completionS} s`);
      for (const profile of [fields.force1N, fields.force2N]) {
        assert.ok(Math.abs(profile.length - 10 * completionS) < 3);
        assert.ok(Math.abs(profile[20] - Math.hypot(3.5, 0.98)) < 0.2, `${profile[20]} N`);
      }
    });

    it("cannot be carried by one player", async () => {
      await pair.only(2, vec(0, 0, -0.2), 200);
      await pair.only(1, vec(0, 0, -0.1), 500);
      await pair.only(1, vec(0, 0.35, 0), 2000);
      await pair.only(1, vec(0.7, 0, 0), 1000);
      assert.deepEqual([pair.story, pair.room.state.leftAtMs], [[], 0]);
      assert.ok(pair.heightM < 0.02);
    });

    for (const seat of [1, 2]) {
      it(`drops when seat ${seat} lets go, where both then see it, and can be picked up again`, async () => {
        await pair.aloft();
        await pair.only(seat, vec(0, 0, seat === 1 ? 0.1 : -0.1), 300);
        await fell();
        const [first, second] = pair.styluses.map(({ view }) => view.ring.pose.position);
        assert.ok(distance(first, second) < 0.001 && distance(first, pair.ring.pose.position) < 0.001);
        await pair.move(vec(0, 0, 0.15), vec(0, 0, -0.15), 200);
        await pair.press();
        await pair.both(vec(0, 0.1, 0), 600);
        assert.ok(pair.heightM > 0.07);
      });
    }

    it("slides out of too light a press", async () => {
      await pair.aloft();
      await pair.move(vec(0, 0, 0.031), vec(0, 0, -0.031), 300);
      await fell();
    });

    it("is squeezed out by a press off centre", async () => {
      await pair.aloft();
      await pair.only(1, vec(0.25, 0, 0), 800);
      await fell();
    });

    it("is not carried by two who press on the same part of the rim", async () => {
      const at = (angle, depthM) =>
        add(START, vec(Math.cos(angle) * (RIM.radiusM - depthM), 0, Math.sin(angle) * (RIM.radiusM - depthM)));
      await pair.moveTo([at(0.6, -0.05), at(-0.6, -0.05)], 600);
      await pair.moveTo([at(0.6, 0.07), at(-0.6, 0.07)], 600);
      await pair.both(vec(0, 0.35, 0), 1500);
      await pair.time.advance(1000);
      assert.deepEqual([pair.story, pair.room.state.leftAtMs], [[], 0]);
    });

    it("does not pass through a pole, on the server or as drawn", async () => {
      await pair.press();
      await pair.both(vec(0, 0.1, 0), 500);
      await pair.both(vec(0.3, 0, 0), 1500);
      const drawn = pair.styluses.flatMap(({ frames }) => frames.map(({ ring }) => ring.pose.position));
      const mostM = Math.max(...[...drawn, pair.ring.pose.position].map((at) => flatDistance(at, START)));
      assert.ok(mostM > 0.025 && mostM < 0.045, `${mostM} m`);
    });

    it("returns to its pole when it is left lying, or falls off the table", async () => {
      await pair.aloft();
      await pair.move(vec(0, 0, 0.2), vec(0, 0, -0.2), 200);
      await pair.time.advance(5000);
      assert.ok(distance(pair.ring.pose.position, START) > 0.2);
      await pair.time.advance(5000);
      await pair.aloft();
      await pair.both(vec(0, 0, 0.6), 2000);
      await pair.move(vec(0, 0, 0.2), vec(0, 0, -0.2), 200);
      await pair.time.advance(3000);
      assert.equal(pair.room.state.drops, 2);
      for (const { view } of pair.styluses) assert.ok(distance(view.ring.pose.position, START) < 0.001);
    });

    it("does not count a ring that is dropped on to the second pole from above", async () => {
      await pair.aloft();
      await pair.both(vec(0.35, 0, 0), 1500);
      await pair.move(vec(0, 0, 0.2), vec(0, 0, -0.2), 200);
      await pair.time.advance(1000);
      assert.ok(distance(pair.ring.pose.position, GOAL) < 0.05);
      assert.deepEqual([pair.room.state.phase, pair.room.state.drops], ["playing", 1]);
    });
  });
}

describe("a ring trial", () => {
  const pair = usePair();

  it("has no table beyond the table's edge, however slowly the ring is lowered", async () => {
    await pair.open({});
    await pair.aloft();
    await pair.both(vec(0, 0, 0.6), 2000);
    await pair.both(vec(0, -0.31, 0), 1500);
    await pair.both(vec(0, -0.02, 0), 8000);
    assert.ok(Math.abs(pair.heightM + 0.01) < 0.002, `${pair.heightM} m`);
  });

  it("gives no head start in the countdown, and ends after 180 s, not completed", async () => {
    await pair.open({});
    pair.room.trials.finish(false);
    pair.room.trials.start();
    await pair.moveTo([beside(START, 1, -0.035), beside(START, 2, -0.035)], 300);
    await pair.both(vec(0, 0.2, 0), 1500);
    assert.ok(pair.room.state.phase === "countdown" && pair.heightM < 0.01);
    for (const stylus of pair.styluses) stylus.hidden = true;
    await pair.time.until(() => pair.room.state.phase === "results", 185_000);
    assert.deepEqual([pair.room.state.completed, pair.room.state.completionS], [false, 180]);
  });
});

describe("the client's model of the poles", () => {
  it("keeps the tube out of them and above the table along any path", () => {
    const step = fc.integer({ min: -60, max: 60 }).map((mm) => mm / 1000);
    fc.assert(
      fc.property(fc.array(fc.tuple(step, step, step), { minLength: 20, maxLength: 60 }), (steps) => {
        let [at, wanted] = [START, { ...START, y: START.y + 0.2 }];
        for (const [x, y, z] of steps) {
          at = confine(at, (wanted = add(wanted, vec(x, y, z / 4))));
          const aboveM = Math.max(0, at.y - (TABLE.topM + POLE.heightM - POLE.radiusM));
          const gapM = Math.hypot(flatDistance(at, START) - RING.radiusM, aboveM) - POLE.radiusM - RING.tubeM;
          assert.ok(gapM > -0.002, `${gapM} m`);
          if (Math.abs(at.x) < 0.7 && Math.abs(at.z) < 0.3) assert.ok(at.y >= START.y - 1e-9);
        }
      }),
      { seed: 1 },
    );
  });
});
