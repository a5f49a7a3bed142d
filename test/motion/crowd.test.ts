import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Session } from "../../client/net/index.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Random } from "../../core/random.ts";
import { AuthorityPlugin, MotionPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { packPing } from "../../schema/clock.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { Outgoing } from "../../schema/stream.ts";
import { BUTTONS_AT } from "../../schema/tiers.ts";
import { vec } from "../../schema/vector.ts";

const FRAME_MS = 16;
const State = schema({ shared: t.ref(SharedState), count: t.uint32().default(0) }, "HallState");

class Hall extends Room {
  override state = new State();
  override patchRate = 250;
  override plugins = definePlugins([new MotionPlugin({ seats: 64 }), new AuthorityPlugin()]);
}

describe("the stream of a room", () => {
  let time, room, people;
  beforeEach(async () => {
    time = await VirtualTime.start({ hall: Hall });
    people = [];
  });
  afterEach(() => time.stop());

  /** A person who stands at `x`, and waves. `got` has every sample that has reached them. */
  async function join(x) {
    const session = await time.wait(time.client().joinOrCreate("hall").then(Session.open));
    room = time.room(session.room.roomId);
    const person = { session, seat: session.seat, x, grip: false, got: [], bytes: 0 };
    const { original } = shadow(session.outbox, "receive", (frame) => {
      const samples = original(frame);
      person.got.push(...samples);
      person.bytes += frame.length;
      return samples;
    });
    people.push(person);
    return person;
  }

  async function play(ms, eachFrame = () => {}) {
    for (const person of people) Object.assign(person, { got: [], bytes: 0 });
    for (let played = 0; played < ms; played += FRAME_MS) {
      eachFrame();
      for (const { session, x, grip } of people) {
        const pose = { position: vec(x, 1.5 + 0.2 * Math.sin(time.nowMs / 200), 0), rotation: IDENTITY };
        session.begin(time.nowMs, { head: pose, left: { pose }, right: { pose, grip } });
        session.end();
      }
      await time.advance(FRAME_MS);
    }
  }

  async function row(count, apartM) {
    for (let i = 0; i < count; i++) await join(i * apartM);
    await play(1500);
  }
  const from = ({ got }, { seat }) => got.filter((sample) => sample.seat === seat);
  const tierOf = (receiver, sender) => from(receiver, sender).at(-1).tier;

  it("sends 15 samples a second to everyone else, and leaves patches to the host's rate", async () => {
    await row(3, 1);
    let patches = 0;
    people[0].session.on("patch", () => patches++);
    await play(2000);
    assert.equal(patches, 0);
    assert.deepEqual(
      people.map((sender) => Math.round(from(people[0], sender).length / 5)),
      [0, 6, 6],
    );
    await play(2000, () => room.state.count++);
    assert.equal(patches, 8);
  });

  it("passes on a change of buttons at once", async () => {
    await row(2, 1);
    for (let i = 0; i < 5; i++) {
      people[1].grip = !people[1].grip;
      await play(FRAME_MS);
      assert.equal(from(people[0], people[1]).at(-1).values[BUTTONS_AT] !== 0, people[1].grip);
      await play(2 * FRAME_MS);
    }
  });

  it("follows a change of buttons with one more sample, so that the wait after it is no longer than a turn", async () => {
    await row(2, 1);
    const [watcher, thrower] = people;
    const arrivalsMs = [];
    const { original } = shadow(watcher.session.source(thrower.seat), "receive", (...args) => {
      arrivalsMs.push(time.nowMs);
      original(...args);
    });
    // Turns and frames drift apart, so the changes fall at every part of a turn.
    const [changes, apartMs] = [25, 26 * FRAME_MS];
    for (let i = 0; i < changes; i++) {
      thrower.grip = !thrower.grip;
      await play(apartMs);
    }
    const longestMs = Math.max(...arrivalsMs.slice(1).map((ms, i) => ms - arrivalsMs[i]));
    assert.ok(longestMs <= 68, `${longestMs} ms`);
    const extra = arrivalsMs.length - (changes * apartMs * 15) / 1000;
    assert.ok(extra > changes && extra <= 2 * changes, `${extra} samples more than the turns`);
  });

  it("loses only the samples of lost frames, when others are repeated or late, both ways", async () => {
    await row(2, 1);
    const [receiver, sender] = people;
    const random = new Random(1);
    const spoil = (target) => {
      const counts = { passed: 0, spoiled: 0 };
      let last;
      const { original } = shadow(target, "sendBytes", (type, bytes) => {
        if (type !== MESSAGE.samples) return original(type, bytes);
        const lost = random.uniform() < 0.3;
        counts[lost ? "spoiled" : "passed"]++;
        if (!lost) for (const frame of [bytes, last ?? bytes, bytes]) original(type, frame);
        last = bytes.slice();
      });
      return counts;
    };
    const arrived = [];
    MotionPlugin.of(room).on("sample", ({ seat }, sample) => seat === sender.seat && arrived.push(sample));
    const [up, down] = [spoil(sender.session.room), spoil(room.clients[0])];
    await play(6000);
    assert.ok(up.spoiled > 10 && down.spoiled > 10);
    assert.deepEqual([arrived.length, receiver.got.length], [up.passed, down.passed]);
    for (const { timeMs, values } of receiver.got) {
      assert.deepEqual(values, arrived.find((sample) => sample.timeMs === timeMs).values);
      assert.ok(Math.abs(values[1] - 1500) <= 200);
    }
  });

  it("costs the others nothing when someone joins, reconnects their session or stops reading", async () => {
    await row(3, 1);
    const [watcher, , slow] = people;
    await play(2500);
    const calm = watcher.bytes;
    Object.defineProperty(room.clients[2].ref, "bufferedAmount", { value: 100_000, configurable: true });
    const visits = [];
    let frame = 0;
    const visit = async () => (await Session.open(await time.client().joinById(room.roomId))).room.leave();
    await play(2500, () => frame++ % 10 === 0 && visits.push(visit()));
    await time.wait(Promise.all(visits));
    assert.ok(watcher.bytes < 1.05 * calm, `${watcher.bytes} bytes after ${calm}`);
    assert.equal(slow.got.length, 0);
    Object.defineProperty(room.clients[2].ref, "bufferedAmount", { value: 0 });
    await play(100);
    assert.ok(from(slow, watcher).length > 0);
  });

  it("passes on only so much of a flood of samples, and then that player's samples as before", async () => {
    await row(2, 1);
    const [watcher, { session, seat }] = people;
    const { values } = from(watcher, { seat }).at(-1);
    await play(1000, () => {
      const flood = Array.from(
        { length: 60 },
        () => new Outgoing({ seat: 0, track: 0, timeMs: session.nowMs, values }),
      );
      session.outbox.stream.write(flood, (frame) => session.room.sendBytes(MESSAGE.samples, frame));
    });
    assert.ok(watcher.got.length > 240 && watcher.got.length <= 362, `${watcher.got.length} samples`);
    await play(200);
    await play(1000);
    assert.equal(Math.round(watcher.got.length / 5), 3);
  });

  it("answers a flood of new sessions with one frame ahead of the turn", async () => {
    await row(2, 1);
    const { room: joined } = people[1].session;
    let frames = 0;
    joined.onMessage(MESSAGE.samples, () => frames++);
    for (let i = 0; i < 100; i++) {
      joined.sendBytes(MESSAGE.samples, new Uint8Array());
      joined.sendBytes(MESSAGE.clock, packPing([time.nowMs]));
    }
    await play(FRAME_MS);
    assert.ok(frames === 1 || frames === 2, `${frames} frames`);
  });

  it("sends no sample of a player who has left their seat", async () => {
    await row(2, 1);
    const { motion } = room.plugins;
    motion.on("sample", ({ seat, client }) => seat === 2 && motion.unseat(client));
    await play(100);
    assert.equal(motion.players.length, 1);
    assert.deepEqual(from(people[0], people[1]), []);
  });

  it("gives a crowd's avatars their tiers by rank, and moves them one tier at a time", async () => {
    await row(40, 0.1);
    const [end, far] = [people[0], people.at(-1)];
    await play(2000);
    const tiers = people.slice(1).map((sender) => tierOf(end, sender));
    assert.deepEqual(tiers, [...Array(10).fill(0), ...Array(16).fill(1), ...Array(13).fill(2)]);
    assert.deepEqual(
      [1, 15, 39].map((i) => Math.round(from(end, people[i]).length / 2)),
      [15, 5, 2],
    );
    far.grip = true;
    await play(5 * FRAME_MS);
    assert.notEqual(from(end, far).at(-1).values[BUTTONS_AT], 0);
    far.x = 0;
    await play(1600);
    assert.deepEqual([...new Set(from(end, far).map(({ tier }) => tier))].slice(-2), [1, 0]);
  });

  it("patches a crowd's changes of round trip together", async () => {
    await row(20, 1);
    let [patches, frame] = [0, 0];
    people[0].session.on("patch", () => patches++);
    await play(4000, () => {
      const player = room.plugins.motion.players[frame++ % 20];
      for (let i = 0; i < 3; i++) player.timeTrip(10 * frame, room.plugins.motion.nowMs);
    });
    assert.equal(patches, 2);
    assert.ok(people[0].session.players.every(({ rttMs }) => rttMs > 0));
  });

  it("draws a hand near its pose, whatever velocity its sender claims", async () => {
    await row(2, 1);
    const [watcher, liar] = people;
    const { original } = shadow(liar.session.outbox, "write", (track, value) =>
      original(track, { ...value, rightVelocity: vec(400_000, 0, 0) }),
    );
    await play(1000, () => assert.ok(watcher.session.avatar(liar.seat).right.position.x < 30));
  });

  it("keeps whoever holds a body near the receiver in the first tier", async () => {
    await row(40, 0.04);
    const [end, far] = [people[0], people.at(-1)];
    await play(600);
    assert.equal(tierOf(end, far), 2);
    room.plugins.authority.add("ball", { position: vec(far.x, 1.5, 0), reachM: 1 });
    await play(100);
    const offset = { position: vec(0, 0, 0), rotation: IDENTITY };
    const { tenure } = room.state.shared.bodies.get("ball");
    far.grip = true;
    const grab = { type: "grab", body: "ball", act: 1, tenure, hand: "right", offset };
    far.session.outbox.act({ ...grab, flightS: -1, landed: false, streamed: false });
    await play(400);
    assert.equal(room.state.shared.bodies.get("ball").holder, far.seat);
    await play(1200);
    assert.ok(from(end, far).every(({ tier }) => tier === 0) && from(end, far).length > 15);
  });
});
