import assert from "node:assert/strict";
import fc from "fast-check";
import { Random } from "../../core/random.ts";
import { LOCATIONS } from "../../rooms/fire/rules/layout.ts";
import { drawOrder, isValidOrder } from "../../rooms/fire/rules/order.ts";
import { douse, hits, RANGE_M, SPRAY_S } from "../../rooms/fire/rules/spray.ts";
import { ThrowCount } from "../../rooms/fire/rules/throws.ts";
import { facing } from "../../schema/pose.ts";
import { add, vec } from "../../schema/vector.ts";

const digits = (text) => [...text].map(Number);

describe("the fire scenario's rules", () => {
  it("accept the paper's order, and no order that breaks a rule", () => {
    assert.ok(isValidOrder(digits("084623715")));
    for (const order of ["184623705", "084623714", "08462371", "084326715", "081623745"])
      assert.ok(!isValidOrder(digits(order)), order);
  });

  it("draw only orders with all three colours in each three, and none twice in a row", () => {
    const property = fc.property(fc.integer(), (seed) => {
      const order = drawOrder(new Random(seed));
      const colours = order.map((location) => "rrrbbbggg"[location]).join("");
      assert.deepEqual([order[0], order.toSorted().join("")], [0, "012345678"]);
      assert.match(colours, /^(rbg|rgb|brg|bgr|grb|gbr){3}$/);
      assert.doesNotMatch(colours, /(.)\1/);
    });
    fc.assert(property, { seed: 1 });
  });

  it("need range, aim and time to put a fire out", () => {
    const from = (awayM, aim) => ({ position: add(LOCATIONS[4], vec(awayM, 0.15, 0)), rotation: facing(aim) });
    assert.ok(hits(from(RANGE_M - 0.1, vec(-1, 0, 0)), 4));
    assert.ok(!hits(from(RANGE_M + 0.1, vec(-1, 0, 0)), 4));
    assert.ok(!hits(from(1.5, vec(-1, 0, 0.5)), 4));
    assert.ok(!hits(from(1, vec(1, 0, 0)), 4));
    for (const upM of [0.2, 0.4, 0.6, 0.8]) assert.ok(hits(from(1, vec(-1, upM, 0)), 4), `${upM} m up the flames`);
    assert.ok(!hits(from(1, vec(-1, 2, 0)), 4));
    assert.deepEqual(
      [douse(0, true, SPRAY_S / 2), douse(0.5, true, SPRAY_S), douse(0.5, false, SPRAY_S / 4)],
      [0.5, 1, 0.25],
    );
  });

  const stories = {
    "a catch": [[[2, false]], 1, 0],
    "a pick-up by the receiver": [[[2, true]], 1, 1],
    "a thrower's fumble that is thrown again": [
      [
        [1, true],
        [2, false],
      ],
      1,
      0,
    ],
    "a catch that is lost at once": [
      [
        [2, false, 100],
        [2, true],
      ],
      1,
      1,
    ],
    "a catch that is put down later": [
      [
        [2, false],
        [2, true],
      ],
      1,
      0,
    ],
  };
  for (const [name, [grabs, throws, drops]] of Object.entries(stories)) {
    it(`count ${name} as ${drops} drops`, () => {
      const count = new ThrowCount();
      [[1, false], ...grabs].forEach(([seat, landed, heldMs = 3000], i) => {
        count.grab(seat, landed, i * 5000);
        count.release(i * 5000 + heldMs);
      });
      assert.deepEqual([count.throws, count.drops], [throws, drops]);
    });
  }
});
