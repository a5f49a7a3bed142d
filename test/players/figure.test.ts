import assert from "node:assert/strict";
import fc from "fast-check";
import { Catch, Figure, FRAME_MS, Throw } from "../../loadtest/index.ts";
import { facing, GRAVITY_MPS2, Random, vec } from "../../api/schema.ts";

/** The heights above its floor of a bot's head and right hand, and its grip, as it fetches, throws and catches. */
function play(floorM) {
  const random = new Random(1);
  const at = (x, y, z) => vec(x, floorM + y, z);
  const rotation = facing(vec(0, 0, -1));
  const figure = new Figure({ position: at(0, 0, 0), rotation }, random);
  const [toss, attempt, seen] = [new Throw(random), new Catch(random), []];
  const acts = [
    () => figure.reachFor(at(0, 0.1, -2)),
    (nowMs) => toss.step(figure, at(0, 1.3, -6), Math.min(nowMs, 900)),
    (nowMs) => {
      const flownS = nowMs / 1000;
      const position = at(0.2, 1.3 + 5 * flownS - (GRAVITY_MPS2 * flownS ** 2) / 2, -6 + 4 * flownS);
      seen.push({ nowMs, bodies: [{ mode: "flight", pose: { position, rotation } }] });
      return attempt.step(figure, seen, nowMs, 2) ?? {};
    },
  ];
  return acts.map((act) =>
    Array.from({ length: 150 }, (_, frame) => {
      const { head, right } = figure.input(act(frame * FRAME_MS));
      return { headM: head.position.y - floorM, handM: right.pose.position.y - floorM, grip: right.grip === true };
    }),
  );
}

describe("a bot's figure", () => {
  it("crouches, throws and catches on a balcony or in a pit as it does on the ground", () => {
    const onGround = play(0);
    const [fetching, , catching] = onGround;
    assert.ok(fetching.at(-1).headM < 1 && !catching[30].grip && catching.at(-1).grip);
    const property = fc.property(fc.integer({ min: -50, max: 50 }), (floorM) => {
      const expected = onGround.flat();
      for (const [i, { headM, handM, grip }] of play(floorM).flat().entries()) {
        assert.ok(Math.abs(headM - expected[i].headM) + Math.abs(handM - expected[i].handM) < 1e-6, `frame ${i}`);
        assert.equal(grip, expected[i].grip);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 10 });
  });
});
