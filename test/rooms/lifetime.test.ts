import assert from "node:assert/strict";
import { channel } from "node:diagnostics_channel";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { definePlugins, matchMaker, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Bodies } from "../../client/net/bodies/bodies.ts";
import { Carried } from "../../client/net/carry/carried.ts";
import { Contests } from "../../client/net/contests.ts";
import { Session } from "../../client/net/session.ts";
import { requireUse } from "../../core/colyseus/missing.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { scheduler } from "../../core/scheduler.ts";
import { limitRequests } from "../../gamekit/hosting/requests.ts";
import { lagroomVitals } from "../../gamekit/hosting/vitals.ts";
import { impairRoom } from "../../impairment/client.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import { AuthorityPlugin } from "../../plugins/authority/plugin.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { SyncPlugin } from "../../plugins/sync/plugin.ts";
import { SharedState } from "../../schema/shared.ts";
import { lagroomConsole } from "../../study/server/console/router.ts";

const State = schema({ shared: t.ref(SharedState) }, "LifetimeState");
class Table extends Room {
  state = new State();
  plugins = definePlugins([new MotionPlugin(), new AuthorityPlugin(), new SyncPlugin()]);
  notes = [];
  onCreate() {
    this.onMessage("note", (_client, note) => this.notes.push(note));
  }
}

describe("events, and disposing of things", () => {
  let time, room, server;
  beforeEach(async () => {
    time = await VirtualTime.start({ table: Table });
    room = await time.wait(time.client().joinOrCreate("table"));
    server = time.room(room.roomId);
    await time.advance(2000);
  });
  afterEach(() => time.stop());

  /** Everything that is attached to the room, or waits in the scheduler. */
  function attached() {
    let tasks = 0;
    scheduler.cancelWhere((task) => void (task.run && tasks++));
    const signals = ["onLeave", "onError", "onReconnect", "onStateChange"].map((name) => {
      const probe = () => {};
      const { length } = room[name](probe).handlers;
      room[name].remove(probe);
      return length;
    });
    const { send, close, events } = room.connection;
    const messages = Object.values(room.onMessageHandlers.events).flat().length;
    return { tasks, signals, messages, send, close, ...events, minUptime: room.reconnection.minUptime };
  }

  it("refuses a misspelt event, and undoes each listener by itself", async () => {
    const session = await time.wait(Session.open(room));
    const { motion, authority, sync } = server.plugins;
    for (const source of [session, session.events, motion, authority, authority.carried, sync])
      assert.throws(() => source.on("tock", () => {}), /Unknown \w+ event "tock". Choose from: /);
    let calls = 0;
    const count = () => calls++;
    const [undo] = [motion.on("stall", count), motion.on("stall", count)];
    undo();
    undo();
    (setTimeout as any).clock.jump(1000);
    await time.advance(10);
    assert.equal(calls, 1);
  });

  it("leaves nothing of a session, and lets another open on the same room", async () => {
    const before = attached();
    const session = await time.wait(Session.open(room));
    const bodies = new Bodies(session);
    void [new Carried(session), new Contests(session)];
    server.plugins.authority.add("ball", { position: { x: 0, y: 1, z: 0 } });
    await time.advance(500);
    session.begin(performance.now());
    assert.equal(bodies.update().length, 1);
    assert.notDeepEqual(attached(), before);
    session.dispose();
    session.dispose();
    await time.advance(10);
    assert.deepEqual(attached(), before);
    assert.deepEqual(bodies.update(), []);
    assert.throws(() => session.begin(performance.now()), /disposed of/);
    assert.equal((await time.wait(Session.open(room))).seat, 1);
  });

  for (const Part of [Bodies, Carried, Contests])
    it(`leaves no listener of ${Part.name} on a session that goes on`, async () => {
      const session = await time.wait(Session.open(room));
      const [{ on }, open] = [session, new Set()];
      session.on = (name, listener) => {
        const undo = on(name, listener);
        open.add(undo);
        return () => open.delete(undo) && undo();
      };
      const before = attached().signals;
      const part = new Part(session);
      assert.ok(open.size > 1);
      part.dispose();
      assert.deepEqual([open.size, attached().signals], [0, before]);
    });

  it("takes impairRoom off a room without losing or reordering what is on its way", async () => {
    const before = attached();
    const link = impairRoom(room, { delayMs: 300, jitterMs: 50 });
    room.send("note", 1);
    link.dispose();
    room.send("note", 2);
    await time.advance(1000);
    assert.deepEqual(server.notes, [1, 2]);
    assert.deepEqual(attached(), before);
    assert.throws(() => link.set("3g"), /disposed of/);
  });

  it("stops the vitals' timer, the console's subscription and the limits on requests", async () => {
    const { clock } = setTimeout as any;
    const timers = clock.countTimers();
    const vitals = lagroomVitals();
    assert.equal(clock.countTimers(), timers + 1);
    vitals.dispose();
    assert.equal(clock.countTimers(), timers);

    const data = mkdtempSync(join(tmpdir(), "lagroom-"));
    const subscribers = () =>
      matchMaker.presence.subscriptions.listenerCount(`lagroom:console:${matchMaker.processId}`);
    const router = lagroomConsole({ data });
    await import("../../study/server/console/api.ts");
    await time.until(() => subscribers() === 1);
    await time.wait(router.dispose());
    rmSync(data, { recursive: true });
    assert.equal(subscribers(), 0);

    const sockets = channel("net.server.socket");
    const subscribed = sockets.hasSubscribers;
    const [first, second] = [limitRequests(), limitRequests()];
    first();
    first();
    assert.ok(sockets.hasSubscribers);
    second();
    assert.equal(sockets.hasSubscribers, subscribed);
  });

  it("names a private part of Colyseus that is gone", () => {
    assert.throws(() => shadow(room.connection, "sendAll", () => {}), /needs the method sendAll of Connection/);
    assert.throws(() => requireUse(Room, "_messagesSoFar"), /needs _messagesSoFar in .*Room.*Update colyseus-lagroom/);
  });
});
