import assert from "node:assert/strict";
import { Bodies, Session } from "../../client/net/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { vec } from "../../schema/vector.ts";
import { sample } from "../support/samples.ts";
import { Puppet } from "../support/table.ts";
import { moveTo, takeAt } from "../support/workshop.ts";

describe("the guide's sample", () => {
  let time;
  afterEach(() => time.stop());

  /** Takes what is at `from`, and lets go of it at `to`. The page has no physics. */
  async function carry(SampleRoom, from, to) {
    time = await VirtualTime.start({ sample: SampleRoom });
    const session = await time.wait(time.client().joinOrCreate("sample").then(Session.open));
    const player = new Puppet(session, vec(0, 0, 0), 72, new Bodies(session));
    await time.advance(500);
    await takeAt({ time }, player, from);
    await moveTo({ time }, player, to);
    player.grip = false;
    await time.advance(2000);
    return player;
  }

  it("opens a door when a drawer is pulled", async () => {
    const { DoorRoom } = await sample("Doors, levers and drawers");
    const { seen } = await carry(DoorRoom, vec(0, 1, -0.4), vec(0, 1, 0));
    assert.equal(seen.angleRad.toFixed(3), "1.500");
  });

  it("lights a lamp while a battery is in it", async () => {
    const { LampRoom } = await sample("Sockets");
    const player = await carry(LampRoom, vec(0, 1, -0.5), vec(0.45, 1.2, -0.5));
    assert.equal(player.session.room.state.lit, true);
    player.grip = true;
    await time.advance(300);
    assert.equal(player.session.room.state.lit, false);
  });
});
