import assert from "node:assert/strict";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import { impaired, roundTrip } from "./rooms.ts";

describe("ImpairmentPlugin", () => {
  let time;
  before(async () => (time = await VirtualTime.start({ plain: impaired() })));
  after(() => time.stop());

  it("delays a client", async () => {
    const room = await time.wait(time.client().create("plain", { net: "fire-2" }));
    await time.advance(2000);
    assert.ok(Math.abs((await time.wait(roundTrip(room))) - 1000) < 4);
    await time.wait(room.leave());
  });
});
