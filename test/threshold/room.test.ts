import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { handWithTip } from "../../gamekit/stylus.ts";
import { HOLD_AT } from "../../rooms/threshold/rules/cube.ts";
import { ThresholdRoom } from "../../index.ts";
import { drive, loadKit, openMatch, simulate, VirtualTime } from "../../loadtest/index.ts";
import { FELT } from "../../rooms/threshold/state.ts";
import { IDENTITY, ORIGIN } from "../../schema/pose.ts";
import { add, vec } from "../../schema/vector.ts";

const kit = await loadKit("threshold");

describe("a simulated observer", () => {
  for (const [skill, knownMs, condition] of [
    ["usual", 60.18, { netcode: "reference" }],
    ["keen", 40, { links: ["wifi-congested"], rules: { hapticDelayMs: 50 } }],
  ]) {
    it(`who notices breaks of ${knownMs} ms is recovered within 5%`, async () => {
      const [trial] = (await simulate({ game: "threshold", skills: [skill], ...condition })).trials;
      assert.ok(trial.completed && Math.abs(trial.thresholdMs / knownMs - 1) < 0.05, JSON.stringify(trial));
    });
  }
});

describe("ThresholdRoom", () => {
  let time, room, client, frames, tip, stop;
  beforeEach(async () => (time = await VirtualTime.start({ threshold: ThresholdRoom })));
  afterEach(() => time.stop());

  async function open(rules = {}) {
    const match = await openMatch(time, "threshold", kit, { seed: 1, links: [30], rules });
    [room, client, frames, tip] = [match.room, match.clients[0], [], add(HOLD_AT, vec(0.2, 0, 0))];
    const act = () => ({ head: ORIGIN, left: { pose: ORIGIN }, right: { pose: handWithTip(tip, IDENTITY) } });
    stop = drive(client, { act }, { onFrame: (view) => frames.push(view) });
    await time.until(() => room.state.phase === "playing");
  }

  async function takeHold() {
    for (let gapM = 0.2; gapM > 0; gapM -= 0.02) {
      tip = add(HOLD_AT, vec(gapM, 0, 0));
      await time.advance(15);
    }
    tip = HOLD_AT;
  }

  it("does not ask about an interval that a hidden tab did not feel", async () => {
    await open();
    await takeHold();
    await time.advance(2000);
    stop();
    await time.advance(8000);
    drive(client, {
      act: () => ({ head: ORIGIN, left: { pose: ORIGIN }, right: { pose: handWithTip(tip, IDENTITY) } }),
    });
    await time.advance(2000);
    assert.deepEqual([room.state.step, room.state.answered], ["feel", 0]);
  });

  it("starts an interval only while the cube is held, and again if it is let go", async () => {
    await open();
    await time.advance(2000);
    assert.equal(room.state.step, "hold");
    await takeHold();
    await time.advance(3000);
    assert.equal(room.state.step, "feel");
    tip = add(HOLD_AT, vec(0.2, 0, 0));
    await time.advance(5000);
    assert.deepEqual([room.state.step, room.state.answered], ["hold", 0]);
    await takeHold();
    const heldMs = time.nowMs;
    await time.until(() => frames.at(-1).step === "answer");
    assert.ok(time.nowMs - heldMs > 5000 && time.nowMs - heldMs < 6500);
  });

  it("starts no interval for a tip that comes to the mark from the side, where the cube is not", async () => {
    await open();
    tip = add(HOLD_AT, vec(-0.02, 0.2, 0));
    await time.advance(500);
    tip = add(HOLD_AT, vec(-0.02, 0, 0));
    await time.advance(7000);
    assert.deepEqual([...new Set(frames.map(({ step }) => step))], ["hold"]);
    const { held, behind, force } = frames.at(-1);
    assert.deepEqual([held, behind, force.x], [false, true, 0]);
    await takeHold();
    await time.until(() => frames.at(-1).step === "feel");
  });

  it("shows a short run's threshold and staircases in its results, and not in the next run", async () => {
    const { room, clients } = await openMatch(time, "threshold", kit, { seed: 1, rules: { short: true } });
    let view, fields;
    room.trials.events.on("result", (result) => ({ fields } = result));
    drive(clients[0], kit.bot(new Random(1)), { onFrame: (seen) => (view = seen) });
    await time.until(() => view?.phase === "playing");
    for (let answered = 1; answered <= 20; answered++) {
      assert.equal(view.run, undefined);
      await time.until(() => view.answered === answered);
    }
    const { thresholdMs, answers } = view.run;
    assert.ok(Math.abs(thresholdMs - fields.thresholdMs) < 0.001 && Math.abs(thresholdMs - 60) < 6, `${thresholdMs}`);
    assert.deepEqual(
      answers.map(({ levelMs, felt, staircase }) => [levelMs, Number(felt), staircase]),
      fields.levelsMs.map((levelMs, i) => [levelMs, fields.felt[i], fields.staircases[i]]),
    );
    room.trials.start();
    await time.until(() => view.trial === 2);
    assert.equal(view.run, undefined);
  });

  for (const [rules, handMs, screenMs] of [
    [{ hapticDelayMs: 50 }, 50, 0],
    [{ visualDelayMs: 50 }, 0, 50],
  ]) {
    it(`delays the hand's breaks by ${handMs} ms and the screen's by ${screenMs} ms`, async () => {
      await open({ ...rules, staircase: { starts: [100] } });
      await takeHold();
      await time.until(() => room.state.step === "feel");
      const breakMs = room.state.fromMs + room.state.edges[0];
      await time.advance(5500);
      const during = frames.filter(({ nowMs }) => nowMs > breakMs - 100);
      const cubeX = ({ bodies }) => bodies[0].pose.position.x;
      const feltMs = during.find(({ force }) => force.x < 2.999).nowMs - breakMs;
      const shownMs = during.find((view) => cubeX(view) < cubeX(during[0]) - 1e-6).nowMs - breakMs;
      assert.ok(feltMs > handMs && feltMs < handMs + 15, `felt after ${feltMs} ms`);
      assert.ok(shownMs > screenMs - 15 && shownMs < screenMs + 15, `shown after ${shownMs} ms`);
    });
  }

  it("gives a 1 kHz device breaks whose mean length is the level", async () => {
    await open({ staircase: { starts: [80] } });
    await takeHold();
    await time.until(() => frames.at(-1).step === "feel");
    const broken = [];
    while (frames.at(-1).step === "feel") {
      await time.advance(1);
      broken.push(client.forceAt(HOLD_AT, performance.now()).x < 1.5);
    }
    const meanMs = broken.filter(Boolean).length / broken.filter((now, i) => now && !broken[i - 1]).length;
    assert.ok(Math.abs(meanMs / 80 - 1) < 0.05, `${meanMs} ms`);
  });

  it("takes one answer to each question, and only when it is asked", async () => {
    await open();
    const refusals = [];
    client.session.events.on("refused", ({ reason }) => refusals.push(reason));
    const send = async (payload) => {
      client.session.room.send(FELT, payload);
      await time.advance(600);
    };
    await send({ question: 0, felt: true });
    await takeHold();
    await time.until(() => frames.at(-1).step === "answer");
    await send({ question: 0, felt: "yes" });
    await send({ question: 3, felt: true });
    client.answer(true);
    client.answer(false);
    await send({ question: 0, felt: false });
    assert.deepEqual(refusals, ["not-allowed", "malformed", "not-allowed", "not-allowed"]);
    assert.equal(room.state.answered, 1);
    assert.throws(() => room.configure({ rules: { lossRate: 2 } }), /lossRate is 2/);
  });

  it("sends a study's participant neither the level, the condition's names nor the result", async () => {
    const rules = { hapticDelayMs: 20, staircase: { starts: [77.125], trials: 2 } };
    ({
      room,
      clients: [client],
    } = await openMatch(time, "threshold", kit, { seed: 1, rules }));
    room.trials.blind = true;
    const results = [];
    const told = new Set();
    room.trials.events.on("result", (result) => results.push(result));
    client.session.room.onStateChange((state) => told.add(JSON.stringify({ ...state.toJSON(), shared: undefined })));
    client.session.room.onMessage("*", (type, payload) => told.add(JSON.stringify([type, payload])));
    drive(client, kit.bot(new Random(1)));
    await time.until(() => client.state.phase === "results");
    assert.deepEqual(results[0].fields.levelsMs, [77.125, 61.125]);
    assert.ok(told.size > 5);
    assert.doesNotMatch([...told].join(), /77\.125|61\.125|level|burst|stair|delay|haptic|thresholdMs/i);
  });
});
