import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { rapierPhysics } from "../../client/net/index.ts";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { compose, IDENTITY, relative } from "../../schema/pose.ts";
import { distance, flatDistance, vec } from "../../schema/vector.ts";

const DECK = vec(9, 0.2, 9);
const TEE = { form: vec(0.04, 1, 0.04), position: vec(1, 0.6, 1.2) };
const shapes = {
  ball: { form: 0.1, spinDamping: 6 },
  bat: { form: vec(0.16, 0.02, 0.16) },
  deck: { form: { parts: [{ form: DECK }, TEE] } },
};
const floorAt = (y) => ({ min: vec(-200, y - 1, -200), max: vec(200, y, 200) });
const State = schema({ shared: t.ref(SharedState) }, "State");

class GroundRoom extends Room {
  state = new State();
  plugins = definePlugins([new AuthorityPlugin()]);
}

/** Each has its floor at height `y`, and a deck whose top is there if it has a `move`. */
const GROUNDS = {
  "without gravity": { gravityMps2: 0 },
  "on the moon": { gravityMps2: 1.62 },
  "under a gravity of 15": { gravityMps2: 15 },
  "under a gravity of 25": { gravityMps2: 25 },
  "on a raised floor": { y: 12 },
  "on a sunken floor": { y: -7 },
  "on a rising lift": { y: 1, move: (it) => it.move("deck", { position: vec(0, 90, 0), durationS: 60 }) },
  "on a falling lift": { y: 91, move: (it) => it.move("deck", { position: vec(0, 1, 0), durationS: 60 }) },
  "on a shuttle": { y: 1, move: (it) => it.move("deck", { position: vec(90, 0.9, -80), durationS: 45 }) },
  "on a shuttle and a slow link": {
    y: 1,
    link: "fire-5",
    move: (it) => it.move("deck", { position: vec(90, 0.9, -80), durationS: 45 }),
  },
  "on a turntable": { y: 1, move: (it) => it.spin("deck", 0.4) },
};

describe("scripted players' ground", () => {
  let time, physics, authority;
  async function open(scene) {
    physics = await rapierPhysics({ shapes, ...scene });
    time = await VirtualTime.start({ ground: GroundRoom });
    const host = await time.wait(time.client().joinOrCreate("ground"));
    host.onMessage("*", () => {});
    authority = time.room(host.roomId).plugins.authority;
  }
  const join = (at, link = "3g") => time.player("ground", { physics, link, at });
  const addDeck = (y, size = DECK) => authority.platforms.add("deck", { position: vec(0, y - 0.1, 0), size });
  /** Converts between the world and the frame of the deck's top. */
  const top = () => compose(authority.platforms.read("deck"), { position: vec(0, 0.1, 0), rotation: IDENTITY });
  const onDeck = (position) => compose(top(), { position, rotation: IDENTITY }).position;
  const fromDeck = (position) => relative(top(), { position, rotation: IDENTITY }).position;
  const near = (a, b, withinM) =>
    assert.ok(distance(a, b) < withinM, `${JSON.stringify(a)} is not ${JSON.stringify(b)}`);
  afterEach(() => time.stop());

  for (const [name, { y = 0, gravityMps2, move, link }] of Object.entries<any>(GROUNDS)) {
    const world = (x, up, z) => (move ? onDeck(vec(x, up, z)) : vec(x, y + up, z));
    const local = (point) => (move ? fromDeck(point) : vec(point.x, point.y - y, point.z));
    async function start() {
      await open({ boxes: [floorAt(move ? 0 : y)], gravityMps2 });
      if (move) {
        addDeck(y);
        move(authority.platforms);
        await time.advance(2000);
      }
      return [await join(world(1, 0, 2), link), await join(world(0, 0, -2), link)];
    }

    it(`lets them walk, grab, throw, catch and set down ${name}`, async () => {
      const [ada, bob] = await start();
      const catches = [];
      authority.on("catch", ({ seat }) => catches.push(seat));
      authority.add("ball", { position: world(2, 0.1, 0) });
      await ada.grab("ball");
      await ada.walk(world(0, 0, 2));
      near(local(ada.position), vec(0, 0, 2), 0.1);
      near(local(bob.position), vec(0, 0, -2), 0.1);
      await ada.pause(1500);
      near(local(bob.session.avatar(ada.seat).head.position), vec(0, 1.62, 2), 0.3);
      for (let i = 0; i < 2; i++) {
        await Promise.all([ada.throw(bob), bob.catch("ball")]);
        await Promise.all([bob.throw(ada.seat), ada.catch("ball")]);
      }
      assert.deepEqual(catches, [bob.seat, ada.seat, bob.seat, ada.seat]);
      await ada.reach(world(-1, 0.15, 1));
      await ada.release();
      await ada.pause(1000);
      assert.ok(flatDistance(local(authority.read("ball").position), vec(-1, 0, 1)) < 0.3);
    });

    it(`lets them strike a ball that lies still, and volley it, ${name}`, async () => {
      const [ada, bob] = await start();
      authority.add("bat", { position: world(1.3, 1, 2.3) });
      authority.add("ball", { position: world(1, 1.1, 1.2), bareHands: true });
      await ada.grab("bat");
      await Promise.all([ada.strike("ball", bob, { flightS: 1 }), bob.strike("ball", world(-2, 1, 1))]);
      await bob.until(() => distance(local(bob.body("ball").pose.position), vec(-2, 1, 1)) < 0.5, { withinMs: 2000 });
    });
  }

  it("lets them walk up a slope at a walk's speed, throw between levels, and say when a body is on another", async () => {
    await open({ boxes: [floorAt(-1), { min: vec(-3, -1, -8), max: vec(3, 2, -3) }] });
    const [ada, bob] = [await join(vec(0, -1, 1)), await join(vec(1, -1, 1))];
    authority.add("ball", { position: vec(0, 2.1, -4) });
    await assert.rejects(ada.grab("ball"), /out of reach.*stands at \(.*, -1, .*only `walk` changes its height/);
    await ada.walk(vec(0, -1, 1));
    const startMs = time.nowMs;
    const halfway = time.until(() => ada.position.z < -1).then(() => ada.position);
    const walked = ada.walk(vec(0, 2, -3));
    near(await halfway, vec(0, 0.5, -1), 0.1);
    await walked;
    assert.ok(time.nowMs - startMs > (1000 * 5) / 1.4);
    assert.ok(Math.abs(ada.position.y - 2) < 1e-9);
    await ada.grab("ball");
    await ada.walk(vec(0, 2, -3));
    await Promise.all([ada.throw(bob), bob.catch("ball")]);
    await Promise.all([bob.throw(ada.seat), ada.catch("ball")]);
    await Promise.all([ada.throw(bob.seat), bob.catch("ball")]);
    await bob.release();
    await assert.rejects(ada.grab("ball"), /out of reach.*only `walk` changes its height/);
  });

  it("lets them board a lift, throw to the ground from it, and step off at the top", async () => {
    await open({ boxes: [floorAt(0)] });
    addDeck(0.2);
    const [ada, bob] = [await join(vec(6, 0, 0)), await join(vec(7.5, 0, 1))];
    authority.add("ball", { position: vec(5.5, 0.1, 0) });
    await ada.grab("ball");
    await ada.walk(vec(4.2, 0.2, 0));
    assert.equal(ada.session.platforms.riding, "deck");
    authority.platforms.move("deck", { position: vec(0, 3.9, 0), durationS: 10 });
    await ada.pause(2000);
    await Promise.all([ada.throw(bob), bob.catch("ball")]);
    await Promise.all([bob.throw(ada), ada.catch("ball")]);
    await ada.pause(8000);
    near(ada.position, vec(4.2, 4, 0), 0.02);
    await ada.walk(vec(6, 4, 0));
    authority.platforms.move("deck", { position: vec(0, 0.1, 0), durationS: 2 });
    await ada.pause(3000);
    near(ada.position, vec(6, 4, 0), 0.02);
    assert.equal(ada.holding(), "ball");
  });
});
