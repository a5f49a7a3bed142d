import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";

class Diary extends LagroomPlugin {
  readonly pluginName = "diary";
  calls = [];
  joined = () => this.calls.push("joined");
  dropped = () => this.calls.push("dropped");
  reconnected = () => this.calls.push("reconnected");
  left = () => this.calls.push("left");
  disposed = () => void this.calls.push("disposed");
}

class WithDrop extends Room {
  plugins = definePlugins([new Diary()]);
  onDrop(client) {
    this.allowReconnection(client, 5);
  }
}
class Subclass extends WithDrop {
  onJoin = () => {};
  onUncaughtException() {}
}
class WithLeave extends Room {
  plugins = definePlugins([new Diary()]);
  async onLeave(client, code) {
    if (code !== 4000) await this.allowReconnection(client, 5);
  }
}

class Closed extends Room {
  plugins = definePlugins([Object.assign(new Diary(), { joined: refuse })]);
}
function refuse() {
  throw new LagroomError("Come back tomorrow.");
}

describe("plugin hooks", () => {
  let time;
  before(async () => (time = await VirtualTime.start({ WithDrop, Subclass, WithLeave, Closed })));
  after(() => time.stop());

  for (const name of ["WithDrop", "Subclass", "WithLeave"]) {
    it(`run once each through a join, a reconnect and a leave in ${name}`, async () => {
      const room = await time.wait(time.client().create(name));
      const { calls } = time.room(room.roomId).plugins.diary;
      await time.advance(6000);
      time.room(room.roomId).clients[0].ref.terminate();
      await time.advance(1000);
      await time.wait(room.leave());
      await time.advance(2000);
      assert.deepEqual(calls, ["joined", "dropped", "reconnected", "dropped", "left", "disposed"]);
    });
  }

  it("tell a refused client why", async () => {
    await assert.rejects(time.wait(time.client().create("Closed")), { code: 526, message: "Come back tomorrow." });
  });
});
