import assert from "node:assert/strict";
import { definePlugins, defineRoom, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Session } from "../../client/net/index.ts";
import { FireRoom, MotionPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { packPing, packTimes, timeAt } from "../../schema/clock.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { PROTOCOL, protocolMismatch, WRONG_PROTOCOL } from "../../schema/protocol.ts";

class PlainRoom extends Room {
  state = new (schema({ shared: t.ref(SharedState) }, "Plain"))();
  plugins = definePlugins([new MotionPlugin()]);
}

/** Like 0.1.0, it answers any ping, and its state gives no protocol. */
class FirstRoom extends Room {
  state = new (schema({ shared: t.ref(schema({ netcode: t.uint8().default(0) }, "FirstShared")) }, "First"))();
  onCreate() {
    this.onMessageBytes(MESSAGE.clock, (client, ping) =>
      client.sendBytes(MESSAGE.clock, packTimes([timeAt(ping, 0), 0])),
    );
  }
}

/** Its state has changed beyond what today's client can read. */
class LaterRoom extends Room {
  state = new (schema({ shared: t.ref(schema({ protocol: t.uint8().default(99) }, "LaterShared")) }, "Later"))();
  onCreate() {
    this.onMessageBytes(MESSAGE.clock, ({ sessionId }) =>
      this.kickClient(sessionId, WRONG_PROTOCOL, protocolMismatch(PROTOCOL, 99)),
    );
  }
}

describe("the two ends of a room", () => {
  let time;
  beforeEach(async () => {
    const rooms = { plain: PlainRoom, fire: FireRoom, first: FirstRoom, later: LaterRoom };
    time = await VirtualTime.start(
      Object.fromEntries(Object.entries(rooms).map(([name, room]) => [name, defineRoom(room)])),
    );
  });
  afterEach(() => time.stop());
  const join = (name) => time.wait(time.client().joinOrCreate(name));
  const open = async (name) => time.wait(Session.open(await join(name)));

  for (const name of ["plain", "fire"])
    for (const [who, ping, expected] of [
      ["a 0.1.0 client", packTimes([1]), /^This client is out of date \(protocol 1, server \d+\)\. Reload/],
      ["a later client", packPing([1], PROTOCOL + 1), /^The server is out of date/],
    ])
      it(`tell ${who} of ${name} which side to update, and free its seat alone`, async () => {
        const neighbour = await open(name);
        const room = await join(name);
        const closed = new Promise((resolve) => room.onLeave((...why) => resolve(why)));
        room.sendBytes(MESSAGE.clock, ping);
        const [code, reason] = await time.wait(closed);
        assert.equal(code, WRONG_PROTOCOL);
        assert.match(reason, expected);
        await time.advance(1500);
        assert.deepEqual(
          neighbour.players.map(({ seat }) => seat),
          [1],
        );
      });

  it("have Session.open say which side to update", async () => {
    await assert.rejects(open("first"), { message: /^The server is out of date \(protocol 1, client \d+\)/ });
    await assert.rejects(open("later"), { message: /^This client is out of date \(protocol \d+, server 99\)/ });
  });

  it("keep a mismatch's message within a close reason", () => {
    for (const pair of [
      [254, 255],
      [255, 254],
    ])
      assert.ok(Buffer.byteLength(protocolMismatch(...pair)) <= 123);
  });

  it("share the netcode options that a developer's own room sets", async () => {
    const session = await open("plain");
    const { motion } = time.room(session.room.roomId).plugins;
    const defaults = session.netcode.toJSON();
    for (const [options, expected] of [
      [
        { streamBodies: true, easeBodies: false },
        { ...defaults, streamBodies: true, easeBodies: false },
      ],
      [{}, defaults],
    ]) {
      motion.setNetcode(options);
      await time.advance(300);
      assert.deepEqual(session.netcode.toJSON(), expected);
    }
    assert.throws(() => motion.setNetcode({ streamBody: true }), /streamBody/);
    assert.throws(() => motion.setNetcode({ easeBodies: "no" }), /easeBodies/);
  });
});
