import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Bodies, Session } from "../../client/net/index.ts";
import { Source } from "../../client/net/sources.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin, MotionPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { AvatarSampler } from "../../netcode/avatar/sampler.ts";
import { playout } from "../../netcode/policies/basic.ts";
import { avatarSampleTrack } from "../../schema/avatar.ts";
import { compose, fromTurn, ORIGIN, turnBetween } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { defineTrack, field } from "../../schema/track.ts";
import { distance, length, vec } from "../../schema/vector.ts";
import { BAD_LINK, physics } from "../support/table.ts";

const swordTrack = defineTrack(1, { pose: field.pose });
const State = schema({ shared: t.ref(SharedState) }, "HallState");

class Hall extends Room {
  state = new State();
  plugins = definePlugins([new ImpairmentPlugin(), new MotionPlugin({ tracks: [swordTrack] }), new AuthorityPlugin()]);
  onJoin(client, { link }) {
    this.plugins.impairment.set(client.sessionId, link);
  }
}

const at = (x, y, z, yaw = 0) => ({ position: vec(x, y, z), rotation: fromTurn(vec(0, yaw, 0)) });
const waving = (ms) => at(0.3 * Math.sin(ms / 200), 1.2, -0.6, Math.sin(ms / 250));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe("someone else's avatar, in a developer's own page,", () => {
  let time, room;
  beforeEach(async () => (time = await VirtualTime.start({ hall: Hall })));
  afterEach(() => time.stop());

  /** A page with a rig that it can move, and a right hand within that rig. */
  async function join(link, rig) {
    const sdk = await time.wait(time.client().joinOrCreate("hall", { link }));
    room = time.room(sdk.roomId);
    const session = await time.wait(Session.open(sdk));
    const bodies = new Bodies(session, physics);
    const page = { session, rig, hand: () => at(0, 1.2, -0.6), once: {}, grip: false, frames: [] };
    const stop = scheduler.every(1000 / 72, (ms) => {
      const { jumped, trigger } = page.once;
      const pose = compose(page.rig, page.hand(ms));
      const right = { pose: page.give?.(pose) ?? pose, grip: page.grip, trigger };
      const input = { head: compose(page.rig, at(0, 1.6, 0)), right, jumped };
      page.once = {};
      session.begin(ms, input);
      const other = session.avatars().find(({ seat }) => seat !== session.seat);
      page.frames.push({ ms, body: bodies.update(input)[0], ...other, extra: page.extra?.(input) });
      session.end();
    });
    sdk.onLeave(stop);
    return page;
  }

  async function pair(link, hand) {
    const [mover, viewer] = [await join(link, ORIGIN), await join(link, at(0, 0, 20))];
    if (hand) mover.hand = hand;
    await time.advance(3000);
    return [mover, viewer];
  }

  async function watch(viewer, forMs) {
    viewer.frames = [];
    await time.advance(forMs);
    return viewer.frames;
  }

  async function pickUp(mover) {
    room.plugins.authority.add("ball", { position: mover.hand(0).position });
    await time.advance(1000);
    mover.grip = true;
    await time.advance(1000);
    return room.state.shared.bodies.get("ball");
  }

  for (const [link, share] of [
    [{ delayMs: 30 }, 0.55],
    ["wifi-home", 0.8],
    [BAD_LINK, 1],
  ]) {
    it(`is nearer to the truth than the buffer is, in place and in rotation, on ${JSON.stringify(link)}`, async () => {
      const [, viewer] = await pair(link, waving);
      const errors = async () => {
        const frames = await watch(viewer, 6000);
        return [
          mean(frames.map(({ ms, right }) => distance(right.position, waving(ms).position))),
          mean(frames.map(({ ms, right }) => length(turnBetween(right.rotation, waving(ms).rotation)))),
        ];
      };
      const predicted = await errors();
      MotionPlugin.of(room).setNetcode({ predictAvatars: false });
      const buffered = await errors();
      for (const i of [0, 1]) assert.ok(predicted[i] < share * buffered[i], `${predicted} against ${buffered}`);
    });
  }

  it("keeps what it holds in its hand, and lets it fly with no step", async () => {
    const [mover, viewer] = await pair({ delayMs: 30, jitterMs: 5 });
    await pickUp(mover);
    const startMs = time.nowMs;
    mover.hand = (ms) => waving(ms - startMs);
    for (const { body, right } of await watch(viewer, 400 * Math.PI))
      assert.ok(distance(body.pose.position, right.position) < 0.002);
    mover.grip = false;
    const xs = (await watch(viewer, 350)).map(({ body }) => body.pose.position.x);
    assert.equal(viewer.frames.at(-1).body.mode, "flight");
    for (const [i, x] of xs.slice(1).entries()) assert.ok(Math.abs(72 * (x - xs[i]) - 1.5) < 0.6, `frame ${i}`);
  });

  it("stays in step with a track of the game's own", async () => {
    const [mover, viewer] = await pair({ delayMs: 30 }, waving);
    mover.extra = ({ right }) => mover.session.outbox.write(swordTrack, right);
    viewer.extra = () => viewer.session.source(1).read(swordTrack);
    await time.advance(1500);
    for (const { extra, right } of await watch(viewer, 1000))
      assert.ok(distance(extra.pose.position, right.position) < 0.008);
  });

  const jumps = {
    "a teleport": [at(3, 0, 1)],
    "a snap turn": [at(0, 0, 0, Math.PI / 6)],
    "a small step that the page marks": [at(0.08, 0, 0), true],
  };
  for (const [name, [rig, jumped]] of Object.entries(jumps)) {
    for (const predictAvatars of [true, false]) {
      it(`makes ${name} in one frame, ${predictAvatars ? "predicted" : "buffered"}`, async () => {
        const [mover, viewer] = await pair(BAD_LINK);
        MotionPlugin.of(room).setNetcode({ predictAvatars });
        await time.advance(1000);
        Object.assign(mover, { rig, once: { jumped } });
        const ends = [ORIGIN, rig].map((end) => compose(end, mover.hand()).position);
        const endOf = ({ right }) => ends.findIndex((end) => distance(end, right.position) < 0.002);
        assert.match((await watch(viewer, 1500)).map(endOf).join(""), /^0+1+$/);
      });
    }

    it(`throws nothing by ${name} just before letting go`, async () => {
      const [mover] = await pair({ delayMs: 30 });
      const ball = await pickUp(mover);
      Object.assign(mover, { rig, once: { jumped } });
      await time.advance(15);
      mover.grip = false;
      await time.until(() => ball.mode === "flight");
      assert.ok(length(readMotion(ball).velocity) < 0.01 && length(readMotion(ball).spin) < 0.01);
    });
  }

  it("throws with a swing that goes on through a snap turn, in its new direction", async () => {
    const [mover] = await pair({ delayMs: 30 });
    const ball = await pickUp(mover);
    const startMs = time.nowMs;
    mover.hand = (ms) => at(0, 1.2, -0.6 - (3 * Math.max(0, ms - startMs)) / 1000);
    await time.advance(100);
    Object.assign(mover, { rig: at(0, 0, 0, Math.PI / 2), grip: false });
    await time.until(() => ball.mode === "flight");
    assert.ok(distance(readMotion(ball).velocity, vec(-3, 0, 0)) < 0.1);
  });

  it("does not fly off when its tracker slips by 20 cm", async () => {
    const [mover, viewer] = await pair({ delayMs: 30 });
    for (let slip = 1; slip <= 6; slip++) {
      mover.hand = () => at(0.2 * slip, 1.2, -0.6);
      for (const { right } of await watch(viewer, 711)) assert.ok(right.position.x < 0.2 * slip + 0.04);
    }
  });

  it("sends little while it is still, and is drawn no later for that when it moves or taps a button", async () => {
    const [mover, viewer] = await pair({ delayMs: 30 }, waving);
    const ageMs = () => viewer.session.nowMs - viewer.session.timeOf(1);
    const movingMs = ageMs();
    mover.hand = () => waving(0);
    await time.advance(1000);
    let count = 0;
    MotionPlugin.of(room).on("sample", ({ seat }) => (count += seat === 1));
    await time.advance(6000);
    assert.ok(count >= 25 && count <= 34, `${count} samples`);
    assert.ok(Math.abs(ageMs() - movingMs) < 15);
    const startMs = time.nowMs;
    Object.assign(mover, { hand: (ms) => waving(ms - startMs), once: { trigger: true } });
    const frames = await watch(viewer, 300);
    assert.ok(frames.some(({ buttons }) => buttons !== 0) && frames.at(-1).buttons === 0);
    assert.ok(distance(frames.at(-1).right.position, waving(300).position) < 0.06);
  });

  it("is followed as closely if the page gives the same objects in every frame, as Three.js has them", async () => {
    const [mover, watcher] = await pair({ delayMs: 30 }, waving);
    const worstM = async () => {
      await time.advance(3000);
      return Math.max(...watcher.frames.slice(-72).map(({ ms, right }) => distance(right.position, placed(ms))));
    };
    const placed = (ms) => compose(mover.rig, waving(ms)).position;
    const usualM = await worstM();
    const live = at(0, 0, 0);
    mover.give = ({ position, rotation }) => {
      Object.assign(live.position, position);
      Object.assign(live.rotation, rotation);
      return live;
    };
    const reusedM = await worstM();
    assert.ok(reusedM < 1.2 * usualM, `${reusedM} m, against ${usualM} m`);
  });

  it("keeps the full rate beside a body that it could take, but not while it holds it still, and then throws it", async () => {
    const [mover] = await pair({ delayMs: 30 });
    let count = 0;
    MotionPlugin.of(room).on("sample", ({ seat }) => (count += seat === 1));
    const countsInSecond = async () => ((count = 0), await time.advance(1000), count);
    await pickUp(mover);
    assert.ok((await countsInSecond()) <= 6);
    const [startMs, { authority }] = [time.nowMs, room.plugins];
    mover.hand = (ms) => at(0, 1.2 + 0.002 * Math.min(100, ms - startMs), -0.6);
    await time.advance(80);
    mover.grip = false;
    await time.until(() => authority.read("ball").mode === "flight", 200);
    assert.ok(authority.read("ball").velocity.y > 1);
    await time.until(() => authority.read("ball").mode === "rest");
    assert.equal(await countsInSecond(), 30);
  });

  for (const cmPerS of [1, 3, 4.5, 6]) {
    it(`creeps at ${cmPerS} cm/s without stops and starts`, async () => {
      const creeping = (ms) => at((cmPerS * ms) / 1e5 - 0.2, 1.2, -0.6);
      const [, viewer] = await pair({ delayMs: 30 }, creeping);
      const frames = await watch(viewer, 2000);
      const speeds = frames.slice(1).map(({ right }, i) => 7200 * (right.position.x - frames[i].right.position.x));
      for (const speed of speeds) assert.ok(speed > 0.6 * cmPerS && speed < 1.4 * cmPerS, `${speed} cm/s`);
      for (const { ms, right } of frames) assert.ok(distance(right.position, creeping(ms).position) < 0.015);
    });
  }
});

describe("a source whose rate changes", () => {
  for (const [lossy, mostChangeMps] of [
    [false, 0.5],
    [true, 0.85],
  ]) {
    it(`is drawn with no step${lossy ? ", through lost samples," : ","} and is soon as fresh as before`, () => {
      const [sampler, source, sent, drawn] = [new AvatarSampler(), new Source(), [], []];
      const everyAt = (frame) => [5, 10, 24, 10, 5][Math.floor(frame / 240)];
      const ages = [];
      for (let frame = 0; frame < 1200; frame++) {
        const nowMs = (frame * 1000) / 72;
        const pose = at(0.5 * Math.sin(nowMs / 500), 1.2, 0);
        const values = avatarSampleTrack.pack(
          sampler.next(nowMs, { head: pose, left: pose, right: pose, buttons: 0 }, false, true),
        );
        const every = everyAt(frame);
        if (frame % every === 0 && !(lossy && frame % 85 === 0))
          sent.push([{ seat: 1, track: 0, timeMs: nowMs, values }, every]);
        if (sent[0]?.[0].timeMs < nowMs - 50) source.receive(sent[0][0], nowMs, (sent.shift()[1] * 1000) / 72);
        source.advance(nowMs, 1000 / 72, playout(source.timeline.measure(), undefined), true);
        if (frame > 100) drawn.push(source.avatar(source.timeMs).right.position.x);
        ages.push(nowMs - source.timeMs);
      }
      // The hand's own top speed is 1 m/s.
      const speeds = drawn.slice(1).map((x, i) => 72 * (x - drawn[i]));
      const changes = speeds.slice(1).map((speed, i) => Math.abs(speed - speeds[i]));
      assert.ok(
        Math.max(...speeds.map(Math.abs)) < 1.7 && Math.max(...changes) < mostChangeMps,
        `${Math.max(...speeds)}, ${Math.max(...changes)}`,
      );
      assert.ok(ages[700] > 200 && Math.abs(ages[1010] - ages[230]) < 20, `${ages[230]}, ${ages[700]}, ${ages[1010]}`);
    });
  }
});
