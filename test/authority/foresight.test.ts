import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

const physics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
  shapes: {
    ball: { form: 0.1 },
    // The face of the net lies 2 m from its handle.
    net: { form: { parts: [{ form: vec(0.5, 0.02, 0.5), position: vec(0, -0.5, -2) }] } },
  },
});

describe("a throw that is taken from beyond arm's length", () => {
  const current = useTable();

  /** The lowest that the thrower and an onlooker see the ball, until they are shown that it was taken. */
  async function lowestM(takerZ, options, prepare, taken) {
    const { table } = current;
    table.physics = physics;
    const [thrower, taker, onlooker] = [await table.join(0, 0), await table.join(4, takerZ), await table.join(-9, 0)];
    await table.give(thrower, options);
    await prepare(taker);
    thrower.throwAt(vec(4, 0.8, 0), 1);
    await table.time.until(() => [thrower, onlooker].every(taken), 5000);
    assert.deepEqual(reasons(taker), []);
    return Math.min(thrower.lowestM, onlooker.lowestM);
  }

  it("is not shown landing before a ray catches it", async () => {
    const aim = (taker) => {
      const falling = () => taker.seen.position.x > 4;
      taker.script = () => falling() && Object.assign(taker, { target: "ball", grip: true });
    };
    const heightM = await lowestM(7.8, { rangeM: 8 }, aim, ({ seen }) => seen.holder === 2);
    assert.ok(heightM > 0.25, `it was shown at ${heightM} m`);
  });

  it("is not shown landing before a long net is swung under it", async () => {
    const { table } = current;
    const swing = async (taker) => {
      Object.assign(taker, { grip: true, hand: vec(5.2, 1.2, 2) });
      table.authority.add("net", { position: taker.hand, radiusM: 2.5 });
      table.authority.give("net", taker.seat, "right");
      await table.time.advance(1500);
      const near = () => taker.seen.position.x > 3.6;
      taker.script = () => near() && (taker.hand = vec(Math.max(4, taker.hand.x - 0.2), 1.2, 2));
    };
    const heightM = await lowestM(2.8, {}, swing, ({ bodies }) => bodies.seen("ball").current.struck);
    assert.ok(heightM > 0.25, `it was shown at ${heightM} m`);
  });
});
