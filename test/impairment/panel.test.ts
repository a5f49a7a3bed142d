import assert from "node:assert/strict";
import { PANEL_REQUEST } from "../../core/panel.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { impaired, Plain, roundTrip } from "./rooms.ts";

describe("a room's answers to the impairment panel", () => {
  let time;
  const { NODE_ENV } = process.env;
  const join = (name, options?) => time.wait(time.client().joinOrCreate(name, options));
  const ask = (room, name?) => time.wait(room.request(PANEL_REQUEST, name));
  beforeEach(async () => {
    const open = impaired(Plain, { panel: { moon: { delayMs: 1300 } } });
    time = await VirtualTime.start({ open, closed: impaired(Plain, { playersChoose: true }) });
  });
  afterEach(() => {
    process.env.NODE_ENV = NODE_ENV ?? "";
    return time.stop();
  });

  it("switch the asker's link, and nobody else's", async () => {
    const [ada, bob] = [await join("open", { net: "3g" }), await join("open")];
    assert.equal((await ask(ada)).current, "3g");
    assert.equal((await ask(ada, "moon")).current, "moon");
    assert.ok((await time.wait(roundTrip(ada))) >= 2600);
    assert.ok((await time.wait(roundTrip(bob))) < 20);
    await ask(ada, "clean");
    assert.ok((await time.wait(roundTrip(ada))) < 20);
    time.room(ada.roomId).plugins.impairment.set(ada.sessionId, { delayMs: 5 });
    assert.equal((await ask(ada)).current, null);
  });

  it("refuse a link that is not on offer", async () => {
    const room = await join("open");
    for (const name of ["fire-3", "constructor", { delayMs: 500 }, null, 7])
      assert.match((await ask(room, name)).refusal, /offers no link/);
    assert.equal((await ask(room)).current, "clean");
  });

  it("refuse without the option, and in production", async () => {
    const [closed, open] = [await join("closed"), await join("open")];
    assert.match((await ask(closed, "3g")).refusal, /panel: true/);
    process.env.NODE_ENV = "production";
    assert.match((await ask(open, "3g")).refusal, /production/);
    for (const room of [closed, open]) assert.ok((await time.wait(roundTrip(room))) < 20);
  });

  it("check the room's own links as the plugin is made", () => {
    assert.throws(() => new ImpairmentPlugin({ panel: { slow: { delay: 5 } } } as any), /unknown key "delay"/);
    assert.throws(() => new ImpairmentPlugin({ panel: "yes" } as any), /give true, or links by name/);
  });
});
