import assert from "node:assert/strict";
import { Rig } from "../../bench/race/rig.ts";
import { STEP_MS } from "../../rooms/race/rules/car.ts";
import { holdBack } from "../support/stall.ts";

/** Seat 1 opens the throttle just as its messages begin to be held back. Returns the steps confirmed before and after they come. */
function confirmedAround(disturb) {
  return Rig.run({ seats: 2, links: [{ delayMs: 20 }, { delayMs: 20 }] }, async (rig) => {
    await rig.countDown();
    await rig.time.advance(500);
    const release = holdBack(rig.clients[0].session.room.connection, "send");
    await rig.drive(50, () => ({ steer: 0, throttle: 1 }));
    const fromStep = rig.room.race.step;
    await disturb(rig);
    const stepsAhead = rig.room.race.step - fromStep;
    release();
    await rig.time.advance(400);
    return { stepsAhead, stepsAfter: rig.room.race.step - fromStep };
  });
}

describe("race: waiting for controls", () => {
  it("confirms nothing over a driver's controls that a stall of their link holds back", async () => {
    const { stepsAhead, stepsAfter } = await confirmedAround((rig) => rig.time.advance(800));
    assert.ok(stepsAhead * STEP_MS < 100 && stepsAfter * STEP_MS > 1000, `${stepsAhead}, then ${stepsAfter} steps`);
  });

  it("goes on without a driver who is silent", async () => {
    const { stepsAhead } = await confirmedAround((rig) => rig.time.advance(3000));
    assert.ok(stepsAhead * STEP_MS > 2800, `${stepsAhead} steps`);
  });

  it("confirms nothing over controls that a stall of the server has left unread", async () => {
    const { stepsAhead, stepsAfter } = await confirmedAround(async (rig) => {
      (setTimeout as any).clock.jump(3000);
      await rig.time.advance(60);
    });
    assert.ok(stepsAhead * STEP_MS < 100 && stepsAfter * STEP_MS > 3000, `${stepsAhead}, then ${stepsAfter} steps`);
  });
});
