import assert from "node:assert/strict";
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { GameClient } from "../../client/net/index.ts";
import { MotionPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";

class PlainRoom extends Room {
  state = new (schema({ shared: t.ref(SharedState) }, "CopiesState"))();
  plugins = { motion: new MotionPlugin() };
}

describe("a process that has loaded the package twice, as Mocha with tsx does", () => {
  it("can give one copy's session to the other's client", async () => {
    const { Session } = await import("../../client/net/session.ts?copy");
    const time = await VirtualTime.start({ plain: PlainRoom });
    try {
      const session = await time.wait(time.client().create("plain").then(Session.open));
      assert.equal(new GameClient(session).session, session);
    } finally {
      await time.stop();
    }
  });
});
