import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { simulate } from "../../loadtest/index.ts";
import { RESERVE_J } from "../../netcode/carry/tank.ts";
import { add, distance, dot, length, lerp, sub, vec } from "../../schema/vector.ts";
import { usePair } from "./pair.ts";

const LOSS = { rate: 0.3, burstMs: 60.18 };

describe("the ring over a bad link", () => {
  const pair = usePair();

  it("answers the slow seat's hand at once under adaptive, and a round trip later under reference", async () => {
    await pair.open({ preset: "ring-0-200" });
    await pair.aloft();
    const nudge = async () => {
      const slow = pair.styluses[1];
      const before = slow.view;
      await pair.only(2, vec(0, 0, 0.02), 40);
      await pair.time.advance(30);
      const change = [
        distance(slow.view.force, before.force),
        distance(slow.view.ring.pose.position, before.ring.pose.position),
      ];
      await pair.only(2, vec(0, 0, -0.02), 200);
      await pair.time.advance(1500);
      return change;
    };
    const [forceN, movedM] = await nudge();
    assert.ok(forceN > 0.7 && movedM > 0.007, `${forceN} N, ${movedM} m`);
    pair.room.configure({ netcode: "reference" });
    await pair.time.advance(1500);
    assert.ok((await nudge())[0] < 0.05);
  });

  it("keeps hands that move together in step at 400 ms, where reference reads them as pulling apart", async () => {
    await pair.open({ preset: "ring-30-400" });
    await pair.aloft();
    await pair.both(vec(0, 0.5, 0), 1000);
    await pair.time.advance(2000);
    assert.deepEqual(pair.story, ["lift"]);
    const [first, second] = pair.styluses.map(({ view }) => view.ring.pose.position);
    assert.ok(distance(first, second) < 0.01 && distance(first, pair.ring.pose.position) < 0.01);
    pair.room.configure({ netcode: "reference" });
    await pair.time.advance(1500);
    await pair.both(vec(0, 0.5, 0), 1000);
    await pair.time.advance(1000);
    assert.deepEqual(pair.story, ["lift", "released"]);
  });

  it("still drops at 400 ms when one lets go", async () => {
    await pair.open({ preset: "ring-30-400" });
    await pair.aloft();
    await pair.only(2, vec(0, 0, -0.1), 300);
    assert.equal(length(pair.styluses[1].view.force), 0);
    await pair.time.advance(3000);
    assert.deepEqual([pair.story, pair.room.state.drops], [["lift", "released"], 1]);
  });

  it("gives a device the frame's force at the frame's tip, and a spring around it", async () => {
    await pair.open({ preset: "ring-30-200" });
    await pair.aloft();
    const { client, view, tip } = pair.styluses[1];
    assert.ok(distance(client.forceAt(tip), view.force) < 1e-9 && length(view.force) > 3);
    assert.ok(Math.abs(client.forceAt(add(tip, vec(0, 0, 0.01))).z - view.force.z + 0.5) < 0.05);
  });

  it("gives no energy to hands that shake in the rhythm that a delayed spring would feed", async () => {
    await pair.open({ links: [0, { delayMs: 300, loss: { ...LOSS, recovery: "redundant" } }] });
    await pair.aloft();
    const random = new Random(1);
    for (let swing = 0; swing < 60; swing++) {
      const by = vec(0.03, 0, random.uniform(0, 0.01));
      await pair.both(by, 400);
      await pair.both(vec(-by.x, 0, -by.z), 400);
    }
    await pair.both(vec(0, -0.33, 0), 1500);
    await pair.move(vec(0, 0, 0.06), vec(0, 0, -0.06), 500);
    const workOn = ({ frames }) =>
      frames
        .slice(1)
        .reduce((sum, { force, tip }, i) => sum + dot(lerp(force, frames[i].force, 0.5), sub(tip, frames[i].tip)), 0);
    const outJ = workOn(pair.styluses[0]) + workOn(pair.styluses[1]);
    assert.ok(outJ <= 2 * RESERVE_J, `${outJ} J came out`);
  });

  for (const netcode of ["reference", "adaptive"]) {
    it(`waits visibly through a stall of 9.8 s under ${netcode}, whatever the hands do meanwhile`, async () => {
      await pair.open({ netcode, links: [0, 50] });
      await pair.aloft();
      const { position } = pair.ring.pose;
      pair.link(2, {
        steps: [{ link: { delayMs: 50 }, forMs: 1 }, { outage: true, forMs: 9800 }, { link: { delayMs: 50 } }],
      });
      await pair.time.advance(2000);
      await pair.move(vec(0.1, -0.1, 0.1), vec(0, 0.1, -0.15), 3000);
      for (const { view } of pair.styluses) {
        assert.ok(Math.abs(view.ring.waiting.leftS - 6) < 0.3);
        assert.ok(distance(view.ring.pose.position, position) < 0.005);
      }
      await pair.time.advance(5000);
      await pair.move(vec(-0.1, 0.1, -0.1), vec(0, -0.1, 0.15), 700);
      await pair.time.advance(5000);
      assert.deepEqual(pair.story, ["lift", "wait", "resume"]);
      assert.ok(pair.styluses.every(({ view }) => !view.ring.waiting && length(view.force) > 2));
    });

    it(`drops after waiting 10 s for a hidden tab under ${netcode}`, async () => {
      await pair.open({ netcode });
      await pair.aloft();
      pair.styluses[0].hidden = true;
      await pair.time.advance(13_000);
      const [, wait, drop] = pair.events;
      assert.deepEqual([pair.story, wait.seat, drop.seat], [["lift", "wait", "silent"], 1, 1]);
      assert.ok(Math.abs(drop.heardMs - wait.heardMs - 10_000) < 50);
      assert.ok(pair.heightM < 0.05 && pair.room.state.drops === 1);
    });
  }

  it("loses none of the energy passed to a holder who hears of the lift only after a stall", async () => {
    await pair.open({ links: [0, 50] });
    const stalled = { delayMs: 50, down: { delayMs: 4000 } };
    pair.link(2, { steps: [{ link: stalled, forMs: 100 }, { link: { delayMs: 50 } }] });
    await pair.press();
    await pair.both(vec(0, 0.1, 0), 1000);
    await pair.time.advance(4000);
    await pair.both(vec(0, -0.02, 0), 1000);
    const { force } = pair.styluses[1].view;
    assert.ok(force.y < -0.7 && force.z < -3, JSON.stringify(force));
  });

  it("excuses a partner who stops while the other cannot know", async () => {
    await pair.open({ links: [0, 50] });
    await pair.aloft();
    pair.link(2, {
      steps: [{ link: { delayMs: 50 }, forMs: 1 }, { outage: true, forMs: 950 }, { link: { delayMs: 50 } }],
    });
    await pair.only(1, vec(0, 0.16, 0), 950);
    await pair.only(2, vec(0, 0.16, 0), 950);
    await pair.time.advance(2000);
    assert.deepEqual(pair.room.state.drops, 0);
    assert.ok(Math.abs(pair.heightM - 0.48) < 0.02);
  });

  it("excuses a partner who stops behind the ring while the one in front cannot know", async () => {
    await pair.open({ links: [0, 50] });
    await pair.aloft();
    await pair.both(vec(0, 0, -0.2), 1000);
    const stalled = { delayMs: 50, down: { delayMs: 900 } };
    pair.link(2, { steps: [{ link: stalled, forMs: 100 }, { link: { delayMs: 50 } }] });
    await pair.both(vec(0, 0, -0.06), 300);
    await pair.only(2, vec(0, 0, -0.14), 700);
    await pair.only(1, vec(0, 0, -0.14), 700);
    await pair.time.advance(4000);
    assert.deepEqual(pair.story, ["lift"]);
  });

  it("keeps the ring through a reconnect, and through lost tracking", async () => {
    await pair.open({ links: [0, 50] });
    await pair.aloft();
    pair.link(2, { steps: [{ disconnect: true, forMs: 2500 }, { link: { delayMs: 50 } }] });
    await pair.time.advance(8000);
    pair.styluses[0].lost = true;
    await pair.time.advance(3000);
    pair.styluses[0].lost = false;
    await pair.time.advance(1000);
    await pair.both(vec(0, 0.1, 0), 500);
    await pair.time.advance(500);
    assert.deepEqual(pair.story, ["lift", "wait", "resume", "wait", "resume"]);
    assert.ok(Math.abs(pair.heightM - 0.42) < 0.01);
  });
});

describe("two bots carrying the ring", () => {
  const play = async (condition) => (await simulate({ game: "ring", ...condition })).trials[0];

  it("are slowed by loss under reference, and not by loss and 400 ms under adaptive", async () => {
    const clean = await play({ netcode: "reference", preset: "ring-0" });
    const lossy = await play({ netcode: "reference", preset: "ring-30" });
    const ours = await play({ preset: "ring-30-400" });
    assert.ok(clean.completed && lossy.completed && ours.completed);
    assert.ok(lossy.completionS > 1.7 * clean.completionS && ours.completionS < 1.2 * clean.completionS);
    assert.ok(ours.forceJumpN < lossy.forceJumpN / 2 && ours.drops === 0);
    assert.deepEqual(await play({ preset: "ring-30-400" }), ours);
  });

  it("finish on 2g without a drop", async () => {
    const { completed, drops } = await play({ preset: "2g" });
    assert.deepEqual([completed, drops], [true, 0]);
  });

  it("finish over TCP's stalls", async () => {
    const { completed, drops } = await play({ links: [0, { delayMs: 50, loss: LOSS }], seed: 2 });
    assert.deepEqual([completed, drops], [true, 0]);
  });
});
