import assert from "node:assert/strict";
import fc from "fast-check";
import { Cube, forceOn, missM } from "../../rooms/cubes/rules/cube.ts";
import { Trail } from "../../rooms/cubes/rules/evidence.ts";
import { CENTRES, CUBE, restOf, SPACE, TARGET, targetOf } from "../../rooms/cubes/rules/layout.ts";
import { duel } from "../../bench/fairness/play.ts";
import { simulate } from "../../loadtest/index.ts";
import { add, distance, inside, lerp, sub, vec } from "../../schema/vector.ts";

/** Touches the cube, lifts it by 30 cm in a second, and holds still for another. */
function lift(hz) {
  const cube = new Cube(1);
  const [from, to] = [restOf(1), add(restOf(1), vec(0, 0.3, 0))];
  for (let i = 0; i <= 2 * hz; i++) cube.step(1 / hz, lerp(from, to, Math.min(1, i / hz)));
  return { cube, tip: to };
}

describe("a simulated game of cubes", () => {
  it("is not completed if a seat's link dies after joining", async () => {
    const completed = async (step) => {
      const link = { steps: [{ link: "clean", forMs: 10_000 }, step, { link: "clean", forMs: 1000 }] };
      return (await simulate({ game: "cubes", links: [0, link] })).trials[0].completed;
    };
    assert.equal(await completed({ disconnect: true, forMs: 2000 }), true);
    assert.equal(await completed({ disconnect: true, forMs: 600_000 }), false);
  });
});

describe("a cube", () => {
  it("has the paper's proportions", () => {
    const { x, y, z } = sub(SPACE.max, SPACE.min);
    const inMm = [x, y, z, CUBE.sideM * 4, TARGET.radiusM * 8, TARGET.toleranceM].map((m) =>
      ((m / y) * 89.7).toFixed(1),
    );
    assert.deepEqual(inMm, ["129.7", "89.7", "89.7", "89.7", "89.7", "4.0"]);
  });

  it("weighs 1 N on the stylus, at any frame rate", () => {
    for (const hz of [10, 72, 144]) {
      const { cube, tip } = lift(hz);
      assert.ok(distance(forceOn(tip, cube), vec(0, -1, 0)) < 0.01 && distance(cube.position, tip) < 0.01);
    }
  });

  it("wins a target that the tip is put on, wherever it was touched, and centres itself without a jerk", () => {
    const target = add(restOf(1), vec(0.1, 0.25, 0));
    for (const side of [vec(0, 0.075, 0), vec(-0.075, 0, 0), vec(0.075, 0.075, -0.075)]) {
      const [cube, touch] = [new Cube(1), add(restOf(1), side)];
      for (let i = 0; i < 36; i++) {
        cube.step(1 / 72, touch);
        assert.ok(cube.held && distance(forceOn(touch, cube), vec(0, 0, 0)) < 6);
      }
      for (let i = 0; i < 72; i++) cube.step(1 / 72, lerp(touch, target, Math.min(1, i / 36)));
      assert.ok(missM(cube.position, cube.position, target) < -0.015);
    }
  });

  it("falls at 2 m/s² when the tip is torn away", () => {
    const { cube } = lift(72);
    const { y } = cube.position;
    cube.step(0.001, vec(5, 5, 5));
    for (let i = 0; i < 50; i++) cube.step(0.01, vec(5, 5, 5));
    assert.ok(!cube.held && Math.abs(y - cube.position.y - 0.25) < 0.01);
  });

  it("stays in the space however it is pulled, and the server's trail keeps up with it", () => {
    const metres = fc.double({ min: -0.2, max: 0.2, noNaN: true });
    fc.assert(
      fc.property(fc.array(fc.tuple(metres, metres, metres), { maxLength: 80 }), (moves) => {
        const [cube, trail] = [new Cube(1), new Trail(1, 0)];
        let tip = restOf(1);
        moves.forEach((move, i) => {
          cube.step(0.02, (tip = add(tip, vec(...move))));
          trail.follow(cube.position, 20 * (i + 1));
          assert.ok(inside(CENTRES, cube.position) && trail.reached(cube.position, [cube.position]));
        });
      }),
      { seed: 1 },
    );
  });

  it("wins a target that it passes between two frames, and not one that it passes by", () => {
    const miss = (y) => missM(vec(-0.1, y, 0), vec(0.1, y, 0), vec(0, 0, 0));
    assert.ok(miss(0.023) < 0 && miss(0.025) > 0);
  });

  it("is not believed to have jumped to the target, or to have gone there without the stylus", () => {
    const [trail, target] = [new Trail(1, 0), CENTRES.max];
    trail.follow(target, 14);
    assert.ok(!trail.reached(target, [target]));
    trail.follow(target, 1000);
    assert.deepEqual([trail.reached(target, [target]), trail.reached(target, [restOf(1)])], [true, false]);
  });

  it("can reach every target", () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(), (seed, round) => inside(CENTRES, targetOf(seed, round))),
      { seed: 1 },
    );
  });
});

describe("the cubes game", () => {
  it("has four players lift their cubes in the lead-in, and gives each a share", async () => {
    let frames;
    const links = ["clean", "lte", "satellite", "3g"];
    const [{ scores, shares, completionS }] = (
      await simulate({ game: "cubes", links, onTrial: (record) => ({ frames } = record) })
    ).trials;
    assert.ok(frames.every(([first]) => first.cubes.every(({ held, position }) => held && position.y > 1.15)));
    const total = scores.reduce((sum, score) => sum + score);
    assert.ok(
      completionS === 30 && scores.every((score, i) => score > 1 && Math.abs(shares[i] - score / total) < 1e-4),
    );
  });

  it("is unfair at 100 ms down under reference, and group-sync mends that by slowing both", async () => {
    const late = { game: "cubes", netcode: "reference", link: { down: { delayMs: 100 } }, seeds: 1, everySeat: true };
    const [[plain], [synced]] = [await duel(late), await duel({ ...late, scheme: "group-sync" })];
    assert.ok(plain.worse < 0.7 * plain.better);
    assert.ok(synced.worse > 0.8 * synced.better && synced.worse + synced.better < plain.worse + plain.better);
  });

  it("is unfair at 150 ms up under skipping, and ordering by timestamp mends that", async () => {
    const late = { game: "cubes", netcode: "reference", link: { up: { delayMs: 150 } }, seeds: 1, everySeat: true };
    const [[plain], [ordered]] = [await duel({ ...late, scheme: "skipping" }), await duel(late)];
    assert.ok(plain.worse < 0.6 * plain.better && ordered.worse > 0.8 * ordered.better);
  });
});
