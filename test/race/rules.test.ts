import assert from "node:assert/strict";
import fc from "fast-check";
import { gridCar, IDLE, speedOf, STEP_MS, stepCar, TOP_SPEED_MPS } from "../../rooms/race/rules/car.ts";
import { collide, contact } from "../../rooms/race/rules/collision.ts";
import { ControlLog } from "../../rooms/race/rules/controls.ts";
import { aheadBy, BARRIER_M, idealSideM, LAP_M, locate, pointAt, ROAD_M } from "../../rooms/race/rules/course.ts";
import { raceFields } from "../../rooms/race/rules/fields.ts";
import { CHECKPOINTS, Progress } from "../../rooms/race/rules/progress.ts";
import { Race } from "../../rooms/race/rules/race.ts";
import { controlsTrack, notched } from "../../rooms/race/state.ts";
import { distance, lerp, type Vec3 } from "../../schema/vector.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const anyControls = fc.record({ steer: between(-1, 1).map(notched), throttle: between(-1, 1).map(notched) });

/** Points 10 cm apart along the course. */
const along = (fromM, toM, sideM = 0): Vec3[] =>
  Array.from({ length: Math.round(Math.abs(toM - fromM) * 10) + 1 }, (_, i) =>
    pointAt(fromM + (Math.sign(toM - fromM) * i) / 10, sideM),
  );

/** Follows a path at 5 m/s. */
function follow(path: Vec3[]): Progress {
  const progress = new Progress(path[0]!.x, path[0]!.z);
  path.forEach(({ x, z }, i) => progress.visit(x, z, i / 50));
  return progress;
}

describe("race: the course", () => {
  it("finds every point between the barriers where it was put", () => {
    fc.assert(
      fc.property(between(0, LAP_M), between(-BARRIER_M, BARRIER_M), (alongM, sideM) => {
        const { x, z } = pointAt(alongM, sideM);
        const found = locate(x, z);
        return Math.abs(aheadBy(alongM, found.alongM)) < 0.002 && Math.abs(found.sideM - sideM) < 0.015;
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it("times a lap from line to line", () => {
    const { lapsS, departures } = follow(along(-0.25, 2 * LAP_M + 1));
    assert.equal(lapsS.length, 2);
    assert.ok(Math.abs(lapsS[1]! - LAP_M / 5) < 0.005);
    assert.equal(departures, 0);
  });

  it("gives no lap for driving backwards, or to and fro over the line", () => {
    assert.equal(follow(along(-0.25, -3 * LAP_M)).passed, 0);
    const toAndFro = Array.from({ length: 2 * CHECKPOINTS }, () => [...along(-1, 1), ...along(1, -1)]).flat();
    assert.equal(follow(toAndFro).passed, 0);
    assert.deepEqual(follow([...along(-0.25, -LAP_M / 2), ...along(-LAP_M / 2, 1)]).lapsS, []);
  });

  it("gives no lap, and no lead, for cutting the course", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: CHECKPOINTS - 3 }), (gate) => {
        const [fromM, toM] = [((gate - 0.5) * LAP_M) / CHECKPOINTS, ((gate + 2.5) * LAP_M) / CHECKPOINTS];
        const cut = Array.from({ length: 200 }, (_, i) => lerp(pointAt(fromM), pointAt(toM), i / 200));
        const progress = follow([...along(0, fromM), ...cut, ...along(toM, LAP_M + 1)]);
        return progress.lapsS.length === 0 && progress.distanceM < toM;
      }),
      { seed: 1 },
    );
  });

  it("leaves a car that stays on the grid out of the field's measures", () => {
    const race = new Race(2, 1, 0);
    while (race.step < 600) race.advance((seat) => (seat === 1 ? { steer: 0, throttle: 1 } : IDLE));
    const { zigzagM, seatZigzagM, departuresPerLap, seatDeparturesPerLap }: any = raceFields(race);
    assert.ok(seatZigzagM[0] > 0 && seatDeparturesPerLap[0] > 0);
    assert.deepEqual([zigzagM, departuresPerLap], [seatZigzagM[0], seatDeparturesPerLap[0]]);
  });

  it("counts each departure once, and measures zigzag from the ideal line", () => {
    const off = ROAD_M + 0.3;
    assert.equal(follow([...along(0, 2), ...along(2, 4, off), ...along(4, 6), ...along(6, 8, -off)]).departures, 2);
    const beside = Array.from({ length: 600 }, (_, i) => pointAt(i / 10, idealSideM(i / 10) + 0.2));
    assert.ok(Math.abs(follow(beside).zigzagM - 0.2) < 0.01);
  });
});

describe("race: the cars", () => {
  const driven = (car, controls, steps) => Array.from({ length: steps }).reduce((at) => stepCar(at, controls), car);

  it("are slow on the verge", () => {
    const [road, verge] = [0, ROAD_M + 0.2].map((sideM) =>
      speedOf(driven({ ...gridCar(1, 1), z: pointAt(0, sideM).z }, { steer: 0, throttle: 1 }, 120)),
    );
    assert.ok(verge! < road! / 2 && verge! > 1, `${verge} against ${road}`);
  });

  it("steer right, brake, reverse and roll to a stop", () => {
    const fast = driven(gridCar(1, 1), { steer: 0, throttle: 1 }, 60);
    const turned = driven(fast, { steer: 1, throttle: 0 }, 15);
    assert.ok(locate(turned.x, turned.z).sideM > 0.05);
    assert.ok(speedOf(driven(fast, { steer: 0, throttle: -1 }, 60)) < -0.5);
    assert.equal(Math.abs(speedOf(driven(fast, IDLE, 180))), 0);
  });

  it("stay between the barriers, and never jump, whatever four drivers do", () => {
    fc.assert(
      fc.property(fc.array(anyControls, { minLength: 31, maxLength: 31 }), (moves) => {
        const race = new Race(4, 5, 0);
        for (let i = 0; i < 900; i++) {
          race.advance((seat, step) => {
            const { steer, throttle } = moves[(seat * 7 + (step >> 5)) % moves.length]!;
            return { steer, throttle: step < 200 ? 1 : throttle };
          });
          for (const { seat, car } of race.entrants) {
            assert.ok(Math.abs(locate(car.x, car.z).sideM) < BARRIER_M);
            const path = [i - 1, i].map((step) => race.positionAt(seat, step * STEP_MS)!);
            assert.ok(distance(path[0]!, path[1]!) < (2 * TOP_SPEED_MPS * STEP_MS) / 1000);
          }
        }
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  it("bounce apart, and keep their momentum", () => {
    const front = { ...gridCar(1, 1), vx: 1 };
    const [a, b] = collide({ ...front, x: front.x - 0.45, vx: 3 }, front)!;
    assert.ok(Math.abs(a.vx + b.vx - 4) < 1e-9 && b.vx > a.vx);
    assert.ok((contact(a, b)?.depthM ?? 0) < 1e-9);
    assert.equal(collide(gridCar(1, 2), gridCar(2, 2)), undefined);
  });
});

describe("race: a driver's controls", () => {
  it("reach the other end step for step, whichever frames are sent", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(anyControls, fc.integer({ min: 1, max: 2 })), { minLength: 2 }), (frames) => {
        const [sent, got] = [new ControlLog(), new ControlLog()];
        let step = 1000;
        sent.set(step, IDLE);
        frames.forEach(([controls, steps], i) => {
          sent.set((step += steps), controls);
          const timeMs = (step - 2) * STEP_MS;
          if (i % 2 === 1) got.receive(timeMs, controlsTrack.unpack(controlsTrack.pack(sent.sample(timeMs))));
        });
        for (let n = 1001; n <= got.lastStep; n++)
          assert.ok(got.at(n).steer === sent.at(n).steer && got.at(n).throttle === sent.at(n).throttle);
        assert.ok(got.lastStep > 1000);
      }),
      { seed: 1 },
    );
  });

  it("cannot be taken back, and are let go after a silence", () => {
    const log = new ControlLog();
    log.set(100, { steer: 1, throttle: 1 });
    log.set(100, { steer: -1, throttle: -1 });
    assert.deepEqual([log.at(100).steer, log.at(130).steer, log.at(300).steer], [1, 1, 0]);
  });
});
