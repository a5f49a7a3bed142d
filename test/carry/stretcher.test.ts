// Two holders in a room that is not one of ours, as docs/carrying.md shows it.
import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Carried, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { holdTrack } from "../../schema/index.ts";
import { ORIGIN, rotate } from "../../schema/pose.ts";
import { add, distance, vec, ZERO } from "../../schema/vector.ts";
import { stepClock } from "../support/clock.ts";
import { stall } from "../support/stall.ts";

const HOME = vec(0, 0.5, 0);
const WardState = schema({ shared: t.ref(SharedState) }, "WardState");

class Ward extends Room {
  state = new WardState();
  plugins = definePlugins([new ImpairmentPlugin({ link: { delayMs: 150, jitterMs: 30 } }), new AuthorityPlugin()]);
  onCreate() {
    this.plugins.authority.carried.add("stretcher", { position: HOME });
  }
}

describe("two holders on one body, in any room", () => {
  let time, carried, players, story;

  async function join(point) {
    const session = await time.wait(time.client().joinOrCreate("ward").then(Session.open));
    const player = { session, point, gripping: false, seen: undefined, bodies: new Carried(session), refusals: [] };
    session.events.on("refused", ({ reason }) => player.refusals.push(reason));
    const stop = scheduler.every(1000 / 72, (localMs) => {
      session.begin(localMs, { head: ORIGIN, left: { pose: ORIGIN }, right: { pose: ORIGIN } });
      [player.seen] = player.bodies.update({ point: player.point, gripping: player.gripping });
      session.end();
    });
    session.room.onLeave(stop);
    return player;
  }

  async function walk(steps, frames = 50) {
    for (let i = 0; i < frames; i++) {
      steps.forEach((step, seat) => (players[seat].point = add(players[seat].point, step)));
      await time.advance(14);
    }
    await time.advance(1000);
  }

  async function lift() {
    players[0].gripping = players[1].gripping = true;
    await time.advance(1000);
    await walk([vec(0, 0.01, 0), vec(0, 0.01, 0)]);
  }

  beforeEach(async () => {
    time = await VirtualTime.start({ ward: Ward });
    players = [await join(vec(-0.8, 0.5, 0)), await join(vec(0.8, 0.5, 0))];
    carried = time.room(players[0].session.room.roomId).plugins.authority.carried;
    story = [];
    for (const name of ["lift", "drop"]) carried.on(name, ({ type, cause, seat }) => story.push([cause ?? type, seat]));
    await time.advance(2000);
  });
  afterEach(() => time.stop());

  it("stays put for one, and moves and turns with two, as a late onlooker also sees", async () => {
    players[0].gripping = true;
    await walk([vec(0, 0.002, 0)]);
    assert.deepEqual([story, carried.read("stretcher").pose.position], [[], HOME]);
    await walk([vec(0, -0.002, 0)]);
    await lift();
    await walk([vec(0, 0, 0.006), vec(0, 0, -0.006)]);
    players.push(await join(vec(0, 1, 0.3)));
    players[2].gripping = true;
    await time.advance(2000);
    for (const { seen } of players) {
      assert.deepEqual(seen.holders, [1, 2]);
      assert.ok(distance(seen.pose.position, vec(0, 1, 0)) < 0.01);
      assert.ok(Math.abs(rotate(seen.pose.rotation, vec(1, 0, 0)).z + Math.sin(Math.atan2(0.3, 0.8))) < 0.02);
    }
    assert.ok(players[0].bodies.force.x > 1 && players[1].bodies.force.x < -1);
    assert.deepEqual(players[2].bodies.force, ZERO);
  });

  for (const first of [0, 1]) {
    it(`falls when seat ${first + 1} lets go first, and rests once the other has`, async () => {
      await lift();
      players[first].gripping = false;
      await time.advance(1500);
      players[1 - first].gripping = false;
      await time.advance(1000);
      assert.deepEqual(story, [
        ["lift", 0],
        ["released", first + 1],
      ]);
      for (const { seen } of players) assert.ok(seen.mode === "rest" && distance(seen.pose.position, HOME) < 0.005);
    });
  }

  it("is torn from hands that part, until they open and close again", async () => {
    await lift();
    await walk([vec(-0.004, 0, 0), vec(0.004, 0, 0)]);
    await walk([vec(0.004, -0.01, 0), vec(-0.004, -0.01, 0)]);
    assert.deepEqual(story, [
      ["lift", 0],
      ["released", 0],
    ]);
    players[0].gripping = players[1].gripping = false;
    await time.advance(300);
    await lift();
    assert.deepEqual(players[0].seen.holders, [1, 2]);
  });

  it("falls at once when a holder leaves", async () => {
    await lift();
    await time.wait(players[1].session.room.leave());
    await time.advance(1500);
    assert.deepEqual(story.at(-1), ["left", 2]);
    assert.ok(distance(players[0].seen.pose.position, HOME) < 0.005);
  });

  it("is not kept in the air by a client that says it hears nothing", async () => {
    await lift();
    const { outbox } = players[1].session;
    const write = outbox.write.bind(outbox);
    outbox.write = (track, value) => write(track, track === holdTrack ? { ...value, blind: true } : value);
    await time.until(() => story.length > 1, 12_000);
    assert.deepEqual(story[1], ["silent", 2]);
  });

  it("refuses a hand outside the world, and bad options", async () => {
    players[0].point = vec(500, 0, 0);
    await time.advance(1000);
    assert.equal(players[0].refusals[0], "outside-world");
    assert.throws(() => carried.add("stretcher", { position: HOME }), /already a carried body "stretcher"/);
    assert.throws(() => carried.add("bench", { position: HOME, reachM: -1 }), /reachM is -1/);
    assert.throws(() => carried.add("bench", { position: HOME, reach: 1 }), /unknown key "reach"/);
    assert.throws(() => carried.place("bench", { position: HOME }), /no carried body "bench"/);
  });

  for (const held of [false, true]) {
    it(`is drawn at once where it is placed, ${held ? "from the hands" : "from rest"}, and never on the way`, async () => {
      if (held) await lift();
      const far = vec(30, 0.5, 0);
      carried.place("stretcher", { position: far });
      for (let ms = 0; ms < 400; ms += 10) {
        await time.advance(10);
        for (const { seen } of players) assert.ok(seen.pose.position.x < 0.1 || seen.pose.position.x > 29.99);
      }
      for (const { seen } of players) assert.ok(distance(seen.pose.position, far) < 0.001);
    });
  }

  it("stays in the hands while a holder's link is out for 3 s", async () => {
    await lift();
    const { roomId, sessionId } = players[1].session.room;
    time.room(roomId).plugins.impairment.set(sessionId, { steps: [{ outage: true, forMs: 3000 }, { link: {} }] });
    await time.advance(6000);
    assert.deepEqual([story, ...players.map(({ seen }) => seen.holders)], [[["lift", 0]], [1, 2], [1, 2]]);
  });

  it("stays in the hands through a stall of the server, however long", async () => {
    await lift();
    await stall(time, 12_000, players);
    await time.advance(3000);
    assert.deepEqual([story, carried.read("stretcher").holders], [[["lift", 0]], [1, 2]]);
  });

  it("can be replaced by a drop listener, and the new body does not relive the old one's carry", async () => {
    carried.on("drop", ({ id }) => {
      carried.remove(id);
      carried.add(id, { position: HOME });
    });
    players[0].gripping = players[1].gripping = true;
    await time.advance(1000);
    players[0].gripping = false;
    await time.advance(2000);
    assert.deepEqual(story, [
      ["lift", 0],
      ["released", 1],
    ]);
  });

  for (const byMs of [-60_000, 1500, 60_000]) {
    it(`keeps up with the partner's hand 3 s after a holder's clock steps by ${byMs} ms`, async () => {
      await lift();
      stepClock(players[0].session, time.nowMs, byMs, true);
      await time.advance(3000);
      for (let frame = 0; frame < 100; frame++) {
        for (const player of players) player.point = add(player.point, vec(0, 0, 0.007));
        await time.advance(14);
      }
      const [first, second] = players;
      assert.deepEqual(first.seen.holders, [1, 2]);
      assert.ok(distance(first.seen.partnerPoint, second.point) < 0.04);
    });
  }

  it("can be placed and removed while it is carried", async () => {
    await lift();
    carried.place("stretcher", { position: vec(5, 0, 5) });
    await time.advance(2500);
    assert.ok(
      players.every(({ seen }) => seen.holders.length === 0 && distance(seen.pose.position, vec(5, 0, 5)) < 0.001),
    );
    carried.remove("stretcher");
    await time.advance(500);
    assert.equal(players[0].seen, undefined);
  });
});
