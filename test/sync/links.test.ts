// What a session and a contest do when a clock steps, a link stalls, or the server itself does.
import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Contests, GameClient, DelayedInput, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { MotionPlugin, SharedState, SyncPlugin } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { defineTrack, field } from "../../schema/index.ts";
import { IDENTITY, ORIGIN } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import { holdBack, stall } from "../support/stall.ts";
import { stepClock } from "../support/clock.ts";

const State = schema({ shared: t.ref(SharedState) }, "LinksState");
class Quiz extends Room {
  state = new State();
  plugins = definePlugins([new ImpairmentPlugin({ seed: 1 }), new SyncPlugin()]);
  onJoin(client, { link }) {
    this.plugins.impairment.set(client.sessionId, link);
  }
  onDrop(client) {
    this.allowReconnection(client, 30).catch(() => {});
  }
}
class Plain extends Room {
  state = new (schema({ count: t.uint8() }, "PlainState"))();
}
const SHAKY = { delayMs: 60, jitterMs: 10 };

describe("clocks, stalls and silence", () => {
  let time, room, sync, wins;
  beforeEach(async () => {
    time = await VirtualTime.start({ quiz: Quiz, plain: Plain });
    [room, wins] = [undefined, []];
  });
  afterEach(() => time.stop());

  /** A player who buzzes `reactionMs` after being shown a round, and whose head's x is the true time in seconds. */
  async function join(link, reactionMs = Infinity) {
    const sdk = await time.wait(time.client().joinOrCreate("quiz", { link }));
    if (!room) {
      room = time.room(sdk.roomId);
      sync = room.plugins.sync;
      sync.on("win", ({ seat }) => wins.push(seat));
    }
    const session = await time.wait(Session.open(sdk));
    const contests = new Contests(session);
    const player = { session, refusals: [], shownMs: [], events: [] };
    session.events.on("refused", ({ message }) => player.refusals.push(message));
    for (const name of ["silent", "heard", "resumed"])
      session.events.on(name, () => player.events.push({ name, atMs: time.nowMs }));
    const frame = (localMs) => {
      session.begin(localMs, { head: { position: vec(localMs / 1000, 0, 0), rotation: IDENTITY } });
      const round = contests.round("buzz");
      if (round !== undefined && localMs - (player.shownMs[round] ??= localMs) >= reactionMs) contests.claim("buzz");
      session.end();
    };
    sdk.onLeave(scheduler.every(14, frame));
    return player;
  }

  describe("a step of a client's clock", () => {
    const step = (session, byMs, dayToo) => stepClock(session, time.nowMs, byMs, dayToo);

    const steps = [-60_000, -1500, -300, 150, 1200, 60_000].map((byMs) => [byMs, false]);
    for (const [byMs, dayToo] of [...steps, [1200, true], [60_000, true]]) {
      it(`is over within 3 s: ${byMs} ms${dayToo ? ", with the time of day" : ""}`, async () => {
        const [stepped, other] = [await join(SHAKY), await join(SHAKY)];
        await time.advance(6000);
        step(stepped.session, byMs, dayToo);
        await time.advance(3000);
        stepped.refusals.length = 0;
        await time.advance(100);
        assert.ok(Math.abs(stepped.session.nowMs - sync.motion.nowMs) < 50);
        for (const [{ session }, seat] of [
          [other, 1],
          [stepped, 2],
        ]) {
          const lateMs = time.nowMs - 1000 * session.avatar(seat).head.position.x;
          assert.ok(lateMs < 350, `seat ${seat} is seen ${lateMs} ms late`);
        }
        assert.deepEqual(stepped.refusals, []);
      });
    }

    it("is found on a link whose round trip is longer than the step", async () => {
      const { session } = await join({ delayMs: 900, jitterMs: 10 });
      await time.advance(8000);
      step(session, -500);
      await time.advance(3000);
      assert.ok(Math.abs(session.nowMs - sync.motion.nowMs) < 50);
    });
  });

  describe("a contest with default options", () => {
    for (const link of ["2g", { delayMs: 1000 }]) {
      it(`goes to a player who is 100 ms quicker on ${JSON.stringify(link)}`, async () => {
        const players = [await join({}, 500), await join(link, 400)];
        await time.advance(6000);
        for (let i = 1; i <= 5; i++) {
          for (const player of players) player.shownMs = [];
          sync.open("buzz");
          await time.until(() => wins.length === i);
          await time.advance(1500);
        }
        assert.deepEqual([wins, players.flatMap(({ refusals }) => refusals)], [Array(5).fill(2), []]);
      });
    }

    for (const [stallMs, rivalMs] of [
      [700, 400],
      [3000, 400],
      [3000, Infinity],
    ]) {
      it(`goes to the quicker player after a first stall of ${stallMs} ms on the way down, against ${rivalMs} ms`, async () => {
        await join({}, rivalMs);
        const { session, refusals } = await join(SHAKY, 300);
        await time.advance(4000);
        const release = holdBack(session.room.connection.events, "onmessage");
        sync.open("buzz");
        await time.advance(stallMs);
        release();
        await time.until(() => wins.length > 0);
        assert.deepEqual([wins, refusals], [[2], []]);
      });
    }
  });

  describe("a contest in which a link stalls", () => {
    const cut = ({ session: { room } }) => [
      holdBack(room.connection, "send"),
      holdBack(room.connection.events, "onmessage"),
    ];

    it("goes to the quicker player, whose claim is held up for 3 s", async () => {
      const [, quicker] = [await join({}, 400), await join(SHAKY, 300)];
      await time.advance(4000);
      sync.open("buzz");
      await time.advance(200);
      const releases = cut(quicker);
      await time.advance(3000);
      for (const release of releases) release();
      await time.until(() => wins.length > 0);
      assert.deepEqual([wins, quicker.refusals], [[2], []]);
    });

    for (const [name, stop] of Object.entries({
      "both ways": cut,
      "on the way down": ({ session }) => holdBack(session.room.connection.events, "onmessage"),
    })) {
      it(`waits about 5 s, and only once, for a link that stays down ${name}`, async () => {
        const [, lost] = [await join({}, 200), await join(SHAKY, 100)];
        await time.advance(4000);
        stop(lost);
        sync.open("buzz", { rounds: 2 });
        await time.advance(4500);
        assert.deepEqual(wins, []);
        await time.advance(2500);
        assert.deepEqual(wins, [1, 1]);
      });
    }
  });

  describe("the server's own stall", () => {
    it("makes nobody silent, and no link slow", async () => {
      const players = [await join(SHAKY), await join({})];
      await time.advance(4000);
      const seen = { away: false, rttMs: 0, stallMs: 0 };
      sync.motion.events.on("tick", (nowMs) => {
        for (const { away, link } of sync.motion.players) {
          seen.away ||= away;
          seen.rttMs = Math.max(seen.rttMs, link.rttMs);
          seen.stallMs = Math.max(seen.stallMs, link.stallMs(nowMs));
        }
      });
      await stall(time, 4000, players);
      await time.advance(3000);
      assert.ok(!seen.away && seen.rttMs < 250 && seen.stallMs < 300, JSON.stringify(seen));
      assert.deepEqual([...players[0].events, ...players[1].events], []);
    });

    it("does not cost the quicker player a round, or get their claim refused", async () => {
      const players = [await join({}, 400), await join({ delayMs: 200 }, 300)];
      await time.advance(4000);
      sync.open("buzz");
      await time.advance(580);
      await stall(time, 2000, players);
      await time.until(() => wins.length > 0);
      assert.deepEqual([wins, players[1].refusals], [[2], []]);
    });
  });

  describe("a server that goes silent with the socket open", () => {
    it("is reported within 3 s and the link's delay, and so is its return", async () => {
      const { session, events } = await join({ delayMs: 400 });
      await time.advance(5000);
      const [fromMs, release] = [time.nowMs, holdBack(session.room.connection.events, "onmessage")];
      await time.advance(6000);
      assert.ok(session.silent && events[0].atMs - fromMs <= 3000);
      release();
      await time.advance(1000);
      assert.deepEqual([session.silent, events.map(({ name }) => name)], [false, ["silent", "heard"]]);
    });

    it("is reconnected to after 10 s, in the same seat", async () => {
      const { session, events } = await join(SHAKY);
      await time.advance(3000);
      const fromMs = time.nowMs;
      const { ws } = session.room.connection.transport;
      ws.removeAllListeners("message");
      ws.send = ws.close = () => {};
      // A real transport ends a socket that has missed its pings. The client gets no word of that.
      await time.advance(9000);
      room.clients[0].ref.emit("close", 1006);
      await time.until(() => events.some(({ name }) => name === "heard"));
      const resumedMs = events.find(({ name }) => name === "resumed").atMs - fromMs;
      assert.ok(resumedMs > 10_000 && resumedMs < 11_500, `${resumedMs}`);
      assert.deepEqual([session.seat, room.clients.length], [1, 1]);
    });
  });

  describe("a mistake is named", () => {
    it("in a track", () => {
      for (const id of [0, 15, 16, 1.5, "1"])
        assert.throws(() => defineTrack(id, { on: field.flag }), /track's id is .*from 1 to 14/);
      assert.throws(() => defineTrack(1, { speed: field.scalar }), /"speed" of track 1 is not a field/);
      assert.throws(() => field.vector(0), /step is 0/);
      const poses = Object.fromEntries(Array.from({ length: 11 }, (_, i) => [i, field.pose]));
      assert.throws(() => defineTrack(1, poses), /holds 66 numbers/);
    });

    it("in MotionPlugin's options", () => {
      const track = defineTrack(1, { on: field.flag });
      for (const [options, message] of [
        [{ tickhz: 20 }, /unknown key "tickhz"/],
        [{ bounds: { min: [0, 0, 0], max: vec(1, 1, 1) } }, /bounds.min is \[0,0,0\]/],
        [{ bounds: { min: vec(1, 1, 1), max: vec(0, 2, 2) } }, /min must be below max/],
        [{ tracks: [{ ...track, id: 0 }] }, /tracks.0 is .*not a track/],
        [{ tracks: [track, track] }, /same id/],
        [{ seatFor: 1 }, /seatFor is 1/],
      ])
        assert.throws(() => new MotionPlugin(options), message);
    });

    it("in what a session, its contests and the plugin are given", async () => {
      const { session } = await join({});
      await time.advance(2000);
      const begin = (input) => () => session.begin(time.nowMs, input);
      for (const [mistake, message] of [
        [() => session.begin(time.nowMs / 1000), /looks like seconds/],
        [() => session.begin(Date.now()), /looks like a date/],
        [() => session.begin(), /is not a time/],
        [begin({ right: { pose: ORIGIN } }), /head is nothing/],
        [begin({ head: { ...ORIGIN, position: vec(0, NaN, 0) } }), /head.position.y is NaN/],
        [begin({ head: ORIGIN, left: { pose: ORIGIN, grab: true } }), /unknown key "grab"/],
        [begin({ head: ORIGIN, left: { pose: ORIGIN, velocity: [0, 1, 0] } }), /left.velocity is \[0,1,0\]/],
        [() => new Contests(session.room), /Contests is not a Session.*Session.open/],
        [() => new Contests(session).round(1), /contest id: it is 1/],
        [() => new Contests(session).approach("buzz", NaN), /inMs: it is NaN/],
        [() => new DelayedInput(session), /blend for DelayedInput/],
        [() => new GameClient(session).choose({ netcod: "reference" }), /unknown key "netcod"/],
        [() => new GameClient(session).ready("yes"), /ready: it is "yes"/],
        [() => sync.on("won", () => {}), /"won".*win/],
        [() => sync.inOrder(room.clients[0], () => {}), /takes a player/],
      ])
        assert.throws(mistake, message);
      await assert.rejects(Session.open(Promise.resolve(session.room)), /a promise/);
    });

    it("in a room without the plugins", async () => {
      const sdk = await time.wait(time.client().joinOrCreate("plain"));
      await assert.rejects(time.wait(Session.open(sdk), 1000), /"plain" has none of Lagroom's plugins/);
    });
  });
});
