import assert from "node:assert/strict";
import { Bodies, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import { sample } from "../support/samples.ts";

describe("the guide's lift", () => {
  let time;
  afterEach(() => time.stop());

  it("takes the player and the crate up", async () => {
    const { LiftRoom, physics, frame } = await sample("Platforms");
    time = await VirtualTime.start({ sample: LiftRoom });
    const session = await time.wait(time.client().joinOrCreate("sample").then(Session.open));
    const bodies = new Bodies(session, physics);
    const head = { position: vec(0, 1.6, 0), rotation: IDENTITY };
    let view;
    session.room.onLeave(scheduler.every(1000 / 72, (localMs) => (view = frame(session, bodies, localMs, head))));
    await time.until(() => view?.platforms[0].pose.position.y > 3.999);
    assert.equal(view.rig.position.y.toFixed(1), "4.1");
    assert.equal(view.bodies[0].pose.position.y.toFixed(2), "4.25");
  });
});
