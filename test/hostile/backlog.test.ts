import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { OVER_LIMIT } from "../../plugins/guard/plugin.ts";
import { useStage } from "./support.ts";

class Gallery extends Room {
  state = new (schema({ shared: t.ref(SharedState) }, "Gallery"))();
  plugins = definePlugins([new AuthorityPlugin()]);
}

const MB = 1e6;
const TRANSPORTS = {
  ws: (socket, get) => Object.defineProperty(socket, "bufferedAmount", { get }),
  uWebSockets: (socket, get) => Object.assign(socket, { bufferedAmount: undefined, ws: { getBufferedAmount: get } }),
};

for (const [transport, fitGauge] of Object.entries(TRANSPORTS))
  describe(`a client that is behind, on ${transport}`, () => {
    const stage = useStage(() => ({ gallery: Gallery }));

    /** Plays a minute from a backlog of `unread` bytes, and returns how and when the client was closed, if it was. */
    async function closure({ unread, readPerS, sentPerS }) {
      const { time } = stage;
      const sdk = await time.wait(time.client().create("gallery"));
      await time.advance(100);
      const [client] = time.room(sdk.roomId).clients;
      const { ref: socket } = client;
      const { send } = socket;
      fitGauge(socket, () => unread);
      socket.send = (...frame) => ((unread += sentPerS), send.apply(socket, frame));
      let [closed, second] = [undefined, 0];
      sdk.onMessage("picture", () => {});
      sdk.onLeave((code, reason) => (closed = { code, reason, second }));
      for (; second < 60 && !closed; second++) {
        unread = Math.max(0, unread - readPerS);
        client.send("picture");
        await time.advance(1000);
      }
      return closed;
    }

    it("stays while it reads, however much is waiting, and though more comes than it reads", async () => {
      assert.equal(await closure({ unread: 200 * MB, readPerS: MB, sentPerS: 0 }), undefined);
      assert.equal(await closure({ unread: 8 * MB, readPerS: 1000, sentPerS: 5000 }), undefined);
    });

    it("is closed after 10 s without reading", async () => {
      assert.deepEqual(await closure({ unread: 2 * MB, readPerS: 0, sentPerS: 5000 }), {
        code: OVER_LIMIT,
        reason: "Over 1 MB was left unread for 10 s.",
        second: 11,
      });
    });

    it("cannot fill the memory by reading a trickle", async () => {
      const { reason } = await closure({ unread: 0, readPerS: 1, sentPerS: 4 * MB });
      assert.equal(reason, "Over 64 MB was unread, and it kept growing.");
    });
  });
