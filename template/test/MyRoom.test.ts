import assert from "node:assert/strict";
import { rapierPhysics } from "colyseus-lagroom/client";
import { VirtualTime } from "colyseus-lagroom/loadtest";
import { afterEach, beforeEach, describe, it } from "mocha";
import { rooms } from "../src/app.config.ts";
import { world } from "../src/world.ts";

const physics = await rapierPhysics(world);

describe("MyRoom", () => {
  let time: VirtualTime;
  beforeEach(async () => (time = await VirtualTime.start(rooms)));
  afterEach(() => time.stop());

  it("counts catches on a bad link", async () => {
    const ada = await time.player("my_room", { physics, link: "3g" });
    const bob = await time.player("my_room", { physics, link: "wifi-congested" });

    await ada.grab("ball");
    await ada.walk({ x: 0, y: 0, z: 2 });
    await Promise.all([ada.throw(bob), bob.catch("ball")]);
    await Promise.all([bob.throw(ada), ada.catch("ball")]);

    assert.equal(ada.holding(), "ball");
    await bob.until(() => bob.room.state.catches === 2);
  });
});
