import assert from "node:assert/strict";
import fc from "fast-check";
import { EnergyTank, RESERVE_J } from "../../netcode/carry/tank.ts";
import { vec } from "../../schema/index.ts";

/** The work done on two hands that shake together, on a 50 N/m spring to where the other was `lag` frames ago. */
function workOut({ lag, period, amplitudeM }, passive) {
  const tanks = [new EnergyTank(), new EnergyTank()];
  const given = [[], []];
  const lastN = [0, 0];
  // The second hand leads a little, so that energy has to cross as well.
  const at = (hand, frame) => amplitudeM * Math.sin((2 * Math.PI * Math.max(0, frame + 2 * hand - 2)) / period);
  let [outJ, mostJ] = [0, 0];
  for (let frame = 1; frame < 1500; frame++) {
    tanks.forEach((tank, hand) => {
      const heard = (back) => given[1 - hand][frame - lag - back] ?? 0;
      tank.share(1 / 72, heard(1) - heard(2), 0);
      given[hand][frame] = tank.givenJ;
      const wantedN = 50 * (at(1 - hand, frame - lag) - at(hand, frame));
      const forceN = passive ? tank.render(vec(at(hand, frame), 0, 0), vec(wantedN, 0, 0)).x : wantedN;
      outJ += ((forceN + lastN[hand]) / 2) * (at(hand, frame) - at(hand, frame - 1));
      lastN[hand] = forceN;
    });
    mostJ = Math.max(mostJ, outJ);
  }
  return mostJ;
}

describe("the energy tanks of two holders", () => {
  it("are needed: a delayed spring alone makes energy", () => {
    assert.ok(workOut({ lag: 30, period: 40, amplitudeM: 0.03 }, false) > 5);
  });

  it("keep the weight on a hand that lowers the body with nothing in its tank, so that it does not creep up", () => {
    const tank = new EnergyTank();
    tank.steady = vec(0, -1, 0);
    let force;
    for (let frame = 0; frame < 200; frame++) force = tank.render(vec(frame / 1000, -frame / 1000, 0), vec(2, -1, 0));
    assert.ok(Math.abs(force.x) < 0.01 && Math.abs(force.y + 1) < 0.01, JSON.stringify(force));
  });

  it("never give out more than their reserves, at any delay, rhythm or size of movement", () => {
    const shakes = fc.record({
      lag: fc.integer({ min: 0, max: 100 }),
      period: fc.integer({ min: 12, max: 200 }),
      amplitudeM: fc.integer({ min: 1, max: 100 }).map((mm) => mm / 1000),
    });
    fc.assert(
      fc.property(shakes, (shake) =>
        assert.ok(workOut(shake, true) <= 2 * RESERVE_J + 1e-9, `${workOut(shake, true)} J`),
      ),
      { seed: 1 },
    );
  });
});
