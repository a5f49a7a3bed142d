import assert from "node:assert/strict";
import { definePlugins, Protocol } from "@colyseus/core";
import { Session } from "../../client/net/index.ts";
import { socketEvents } from "../../core/colyseus/sdk.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { scheduler } from "../../core/scheduler.ts";
import { Bustle } from "../../plugins/motion/bustle.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { ORIGIN } from "../../schema/pose.ts";
import { decodeTrack } from "../../schema/track-ids.ts";
import { triggerBit } from "../../schema/tracks.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { TableRoom, useTable } from "../support/table.ts";

const LINK = { delayMs: 30 };

describe("a busy room", () => {
  const current = useTable();
  let table, thrower, catcher, onlooker, ahead, stop;
  afterEach(() => stop());

  /** Everyone looks towards -z. The room keeps itself busy by moving a block that lies out of the way. */
  async function open() {
    ({ table } = current);
    [thrower, catcher] = [await table.join(0, 0, LINK), await table.join(-4, 0, LINK)];
    [onlooker, ahead] = [await table.join(-14, 0, LINK), await table.join(0, -12, LINK)];
    for (let i = 0; i < 4; i++) await table.join(-30, 3 * i, LINK, 16);
    await table.give(thrower);
    table.authority.add("block", { position: vec(-40, 0.1, 30) });
    let moves = 0;
    stop = scheduler.every(20, () => table.authority.place("block", { position: vec(-40, 0.1, 30 + (moves++ % 2)) }));
    await table.time.advance(4000);
    table.forget();
  }

  /** Notes when each patch and sample reaches a puppet. */
  function listen({ session }) {
    const got = { patchesMs: new Set(), samples: [] };
    const socket = shadow(socketEvents(session.room.connection), "onmessage", (event) => {
      if (new Uint8Array(event.data)[0] === Protocol.ROOM_STATE_PATCH) got.patchesMs.add(table.time.nowMs);
      socket.original(event);
    });
    const outbox = shadow(session.outbox, "receive", (frame) => {
      const samples = outbox.original(frame);
      got.samples.push(...samples);
      return samples;
    });
    return got;
  }
  const tierOf = ({ samples }, { seat }) => samples.findLast((it) => it.seat === seat && it.track === 0).tier;

  it("sends patches with the frames, and far players less often unless one looks at the other, until it calms down", async () => {
    await open();
    const [got, gotAhead] = [listen(thrower), listen(ahead)];
    await table.time.advance(2000);
    assert.ok(got.patchesMs.size <= 33, `patches came at ${got.patchesMs.size} moments`);
    assert.deepEqual(
      [catcher, onlooker, ahead].map((other) => tierOf(got, other)),
      [0, 1, 0],
    );
    assert.equal(tierOf(gotAhead, thrower), 0);
    stop();
    await table.time.advance(6000);
    assert.equal(tierOf(got, onlooker), 0);
    assert.deepEqual(onlooker.session.shared.bodies.toJSON(), table.room.state.shared.bodies.toJSON());
  });

  it("tells a catcher of a throw at once, and shows the catch to a far onlooker without a fall", async () => {
    await open();
    const idler = await table.join(-2, 2.5, LINK);
    await table.time.advance(2000);
    const got = listen(onlooker);
    catcher.catchWithin(0.7);
    thrower.throwAt(catcher.hand);
    await table.time.until(() => table.body.mode === "flight");
    await table.time.advance(LINK.delayMs + 2);
    assert.equal(catcher.session.shared.bodies.get("ball").mode, "flight");
    await table.time.advance(2500);
    for (const puppet of [thrower, catcher, onlooker]) {
      assert.deepEqual([puppet.holders, puppet.refusals], [[thrower.seat, catcher.seat], []]);
      assert.ok(puppet.lowestM > 1 && puppet.largestStepM < 0.15, `${puppet.lowestM}, ${puppet.largestStepM}`);
    }
    const reporters = got.samples.filter(({ track }) => decodeTrack(track)?.kind === "watch").map(({ seat }) => seat);
    assert.ok(reporters.includes(catcher.seat) && !reporters.includes(idler.seat));
  });

  it("shows a far onlooker a missed throw and the block that it knocks, and every view ends the same", async () => {
    await open();
    table.authority.add("target", { kind: "block", position: vec(-2, 0.1, 0) });
    await table.time.advance(500);
    thrower.throwAt(vec(-1.9, 0.15, 0), 0.4);
    await table.time.advance(6000);
    const { position } = table.authority.read("target");
    assert.ok(distance(position, vec(-2, 0.1, 0)) > 0.2);
    for (const { seen } of table.puppets)
      assert.deepEqual([seen.mode, seen.bodies[2].pose.position], ["rest", position]);
    assert.ok(onlooker.largestStepM < 0.2, `${onlooker.largestStepM}`);
  });

  it("has a knock reported with the turn's frame, and dates it when it happened", async () => {
    await open();
    const target = table.authority.add("target", { kind: "block", position: vec(-2, 0.1, 0) });
    await table.time.advance(500);
    thrower.throwAt(vec(-1.9, 0.15, 0), 0.4);
    await table.time.until(() => table.body.mode === "flight");
    const { session } = thrower;
    const [sentMs, pushedMs] = [[], new Map()];
    const sending = shadow(session.room, "sendBytes", (type, bytes) => {
      if (type !== MESSAGE.clock) sentMs.push(session.nowMs);
      sending.original(type, bytes);
    });
    const acting = shadow(session.outbox, "act", (act) => {
      if (act.type === "push") pushedMs.set(act.body, session.nowMs);
      acting.original(act);
    });
    await table.time.until(() => target.mode === "flight");
    assert.equal(target.atMs, pushedMs.get("target"));
    await table.time.until(() => target.mode === "rest");
    assert.ok(sentMs.length > 10 && sentMs.slice(1).every((atMs, i) => atMs - sentMs[i] > 45), `${sentMs}`);
    assert.deepEqual(thrower.refusals, []);
  });

  it("reads a pick-up at once if another player is near, and otherwise with the turn", async () => {
    await open();
    await table.join(-4, 1.5, LINK);
    const waitsOf = async (puppet) => {
      const waitsMs = [];
      for (let i = 0; i < 8; i++) {
        table.authority.add("loose", { kind: "block", position: add(puppet.hand, vec(0, 0, 0.05)) });
        await table.time.advance(500 + 9 * i);
        let askedMs;
        table.room.canGrab = () => Boolean((askedMs ??= table.time.nowMs));
        puppet.grip = true;
        await table.time.advance(300);
        const grabbed = puppet.frames.findLast(({ bodies }) => bodies.every(({ holder }) => holder !== puppet.seat));
        waitsMs.push(askedMs - grabbed.localMs - 1000 / 72 - LINK.delayMs);
        table.authority.remove("loose");
        await table.time.advance(300);
        puppet.grip = false;
      }
      assert.deepEqual(puppet.refusals, []);
      return Math.max(...waitsMs);
    };
    const [nearMs, aloneMs] = [await waitsOf(catcher), await waitsOf(onlooker)];
    assert.ok(nearMs < 5 && aloneMs > 20 && aloneMs < 72, `${nearMs}, ${aloneMs}`);
  });

  it("reads a frame before the room's own message that follows it", async () => {
    await open();
    const { session } = onlooker;
    const agesMs = [];
    table.room.onMessage("now", (client, sentMs) => {
      agesMs.push(sentMs - MotionPlugin.of(table.room).playerOf(client).sampleMs);
    });
    const posting = shadow(session.outbox, "post", (before, samples, ...rest) => {
      posting.original(before, samples, ...rest);
      if (samples.length > 0) session.room.send("now", samples[0].timeMs);
    });
    await table.time.advance(1000);
    assert.deepEqual(new Set(agesMs), new Set([0]));
  });

  it("sends the patches that are waiting before a message or a kick", async () => {
    await open();
    const { room } = onlooker.session;
    const client = table.room.clients.get(room.sessionId);
    const locks = [];
    const note = () => locks.push(room.state.shared.bodies.get("block").lock);
    const lock = (seats) => ((table.room.state.shared.bodies.get("block").lock = seats), table.room.broadcastPatch());
    room.onMessage("note", note);
    room.onLeave(note);
    lock("1");
    client.send("note");
    lock("2");
    client.leave(4000);
    await table.time.advance(200);
    assert.deepEqual(locks, ["1", "2"]);
  });
});

describe("a busy room without bodies", () => {
  class Lounge extends TableRoom {
    override plugins = definePlugins([new MotionPlugin()]);
  }
  const current = useTable(Lounge);

  it("passes on a press of a button", async () => {
    const { time } = current.table;
    const sessions = [];
    for (let i = 0; i < 8; i++)
      sessions.push(await time.wait(time.client().joinOrCreate("table", {}).then(Session.open)));
    const motion = MotionPlugin.of(time.room(sessions[0].room.roomId));
    for (let frame = 0; frame < 100; frame++) {
      motion.patchSoon();
      for (const session of sessions) {
        session.begin(time.nowMs, { head: ORIGIN, right: { pose: ORIGIN, trigger: frame > 90 } });
        session.end();
      }
      await time.advance(20);
    }
    assert.deepEqual([motion.shared.busy, motion.player(1)?.avatar().buttons], [true, triggerBit("right")]);
  });
});

describe("a room's bustle", () => {
  it("takes fewer changes in a larger room, down to a floor", () => {
    const busy = (players, changesPerS) => {
      const bustle = new Bustle();
      for (let atMs = 0; atMs < 10_000; atMs += 50) bustle.turn(atMs, 50, players, (changesPerS * atMs) / 1000);
      return bustle.busy;
    };
    assert.deepEqual([busy(7, 60), busy(8, 15), busy(8, 25)], [false, false, true]);
    assert.deepEqual([busy(16, 15), busy(100, 15), busy(100, 8)], [true, true, false]);
  });
});
