import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { rapierPhysics } from "../../client/net/index.ts";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { distance, flatDistance, vec } from "../../schema/vector.ts";

const physics = await rapierPhysics({
  boxes: [
    { min: vec(-50, -1, -50), max: vec(50, 0, 50) },
    { min: vec(9.24, 0, -1.37), max: vec(10.76, 0.76, 1.37) },
  ],
  shapes: {
    ball: { form: 0.1, spinDamping: 6 },
    pong: { form: 0.02, restitution: 0.85 },
    bat: { form: vec(0.16, 0.02, 0.16), friction: 1 },
    drawer: { form: vec(0.4, 0.2, 0.4) },
  },
});
const YardState = schema({ shared: t.ref(SharedState) }, "YardState");

class YardRoom extends Room {
  state = new YardState();
  allows = true;
  plugins = definePlugins([new AuthorityPlugin({ canGrab: () => this.allows })]);
  onCreate() {
    this.plugins.authority.add("ball", { position: vec(0, 0.1, 0) });
  }
}

describe("scripted players", () => {
  let time, ada, bob, room, authority;
  async function join(link, places = [], seed = 1) {
    ada = await time.player("yard", { physics, link, seed, at: places[0] });
    bob = await time.player("yard", { physics, link, seed, at: places[1] });
    room = time.room(ada.room.roomId);
    authority = room.plugins.authority;
  }
  beforeEach(async () => (time = await VirtualTime.start({ yard: YardRoom })));
  afterEach(() => time.stop());

  for (const link of ["clean", "3g", "fire-5"]) {
    it(`pass a ball to and fro, with either hand, on ${link}`, async () => {
      await join(link);
      const catches = [];
      authority.on("catch", ({ seat }) => catches.push(seat));
      await ada.grab("ball");
      assert.equal(authority.read("ball").holder, 1);
      await ada.walk(vec(1, 0, 2));
      for (const hand of ["right", "left", "right"] as const) {
        await ada.throw(bob);
        await bob.catch("ball", { hand });
        assert.equal(bob.holding(hand), "ball");
        await Promise.all([bob.throw(ada.seat), ada.catch("ball")]);
      }
      assert.deepEqual(catches, [2, 1, 2, 1, 2, 1]);
    });
  }

  it("walk no faster than a person, and throw through a small hoop", async () => {
    await join("3g");
    await ada.grab("ball");
    const [from, startMs] = [ada.position, time.nowMs];
    await ada.walk(vec(-4, 0, 0));
    const speedMps = (1000 * distance(from, ada.position)) / (time.nowMs - startMs);
    assert.ok(speedMps > 0.9 && speedMps < 1.4, `${speedMps} m/s`);
    const hoop = vec(0, 3, 1);
    await ada.throw(hoop, { flightS: 1.2 });
    await ada.until(() => distance(ada.body("ball").pose.position, hoop) < 0.06, { withinMs: 2000 });
  });

  it("pull a drawer, and let go", async () => {
    await join("3g");
    authority.add("drawer", { position: vec(0, 0.9, 0), slider: { axis: vec(0, 0, 1), maxM: 0.4 } });
    await ada.grab("drawer", { at: vec(0, 0.9, 0.2) });
    await ada.reach(vec(0, 0.9, 0.5));
    await ada.release();
    assert.equal(authority.read("drawer").holder, 0);
    assert.ok(Math.abs(authority.read("drawer").position.z - 0.3) < 0.05);
  });

  for (const link of ["clean", "3g"]) {
    it(`serve and rally across a table on ${link}`, async () => {
      await join(link, [vec(9.7, 0, 2.2), vec(10.3, 0, -2.2)]);
      authority.add("a", { kind: "bat", position: vec(10, 1, 1.8) });
      authority.add("b", { kind: "bat", position: vec(10, 1, -1.8) });
      authority.add("pong", { position: vec(10, 1.1, 1.4) });
      await Promise.all([ada.grab("a"), bob.grab("b")]);
      const hits = [];
      authority.on("hit", ({ id, seat }) => id === "pong" && hits.push(seat));
      const rally = async (player, side) => {
        for (const x of [10, 10.3, 9.7, 10.2])
          await player.strike("pong", vec(x, 0.78, -0.7 * side), { at: vec(10, 1.05, 1.7 * side), flightS: 0.55 });
      };
      await Promise.all([rally(ada, 1), rally(bob, -1)]);
      assert.deepEqual(hits, [1, 2, 1, 2, 1, 2, 1, 2]);
    });
  }

  it("volley a throw with a bare hand to where they aim", async () => {
    await join("3g");
    authority.add("light", { kind: "ball", position: vec(0.5, 1, 1.5), bareHands: true });
    await ada.grab("light");
    const target = vec(2, 0.1, 1);
    await Promise.all([ada.throw(bob, { flightS: 1 }), bob.strike("light", target)]);
    await bob.until(() => bob.body("light").pose.position.y < 0.15);
    assert.ok(flatDistance(bob.body("light").pose.position, target) < 0.5);
  });

  it("say why a step failed, and can go on", async () => {
    await join("3g");
    authority.add("high", { kind: "ball", position: vec(0, 3, 1) });
    await assert.rejects(ada.grab("bal"), /Seat 1 could not grab "bal". The room has no such body. It has \["ball"/);
    await assert.rejects(ada.grab("high"), /out of reach: it lies at \(0, 3, 1\)/);
    await assert.rejects(ada.reach(vec(0, 3, 1)), /Its arm ends at/);
    await assert.rejects(ada.throw(bob), /right hand is empty/);
    await assert.rejects(ada.strike("ball", bob), /Grab a bat first/);
    await assert.rejects(
      ada.catch("ball", { withinMs: 500 }),
      /After 0.5 s, nobody had thrown it this way: it lies at/,
    );
    await assert.rejects(ada.walk({ x: 1, z: 1 } as any), /y is nothing/);
    await assert.rejects(ada.grab("ball", { hands: "left" } as any), /unknown key "hands"/);
    await assert.rejects(Promise.all([bob.pause(100), bob.grab("ball")]), /has yet to pause/);
    room.allows = false;
    await assert.rejects(ada.grab("ball"), /The server refused \(not-allowed\)/);
    room.allows = true;
    await ada.grab("ball");
    await assert.rejects(ada.grab("high"), /already holds "ball"/);
    await assert.rejects(ada.throw(vec(0, 0, -30), { flightS: 0.5 }), /maxSpeedMps is 20/);
    await assert.rejects(ada.throw(7), /shown nobody in seat 7/);
    await ada.throw(vec(4, 0, -4));
    await assert.rejects(bob.catch("ball"), /came no nearer to the hand than/);
    await Promise.all([assert.rejects(bob.pause(60_000), /It has left the room/), bob.leave()]);
  });
});
