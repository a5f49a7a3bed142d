// The throws benchmark's measures, on frames whose faults are known, and its bots, in a world with no netcode.
import assert from "node:assert/strict";
import { Parabola } from "../../bench/throws/arc.ts";
import { Batter, RESTITUTION, TOUCH_M } from "../../bench/throws/batter.ts";
import { measurePass } from "../../bench/throws/flights.ts";
import { measureSwing, returnsMs } from "../../bench/throws/hits.ts";
import { PASS_SCENES, playPasses } from "../../bench/throws/passes.ts";
import { rallyCast, TABLE } from "../../bench/throws/strikes.ts";
import { Random } from "../../core/random.ts";
import { FRAME_MS, FRAME_S } from "../../gamekit/bots/bot.ts";
import { blendPoses, compose, forward, IDENTITY, relative } from "../../schema/pose.ts";
import { addScaled, dot, GRAVITY, scale, sub, vec } from "../../schema/vector.ts";

const pose = (position) => ({ position, rotation: IDENTITY });
const near = (value, wanted, by) => assert.ok(Math.abs(value - wanted) <= by, `${value} is not ${wanted}`);

describe("the measures of a throw", () => {
  const arc = new Parabola(vec(0, 1.3, 0), vec(0, 4, -5));
  const hand = pose(arc.at(0.8));
  /** Seat 1 lets go at time 0. `clock` gives the flight time that is drawn, and seat 2 holds the ball from `heldS`. */
  const view = (seat, clock = (timeS) => timeS, heldS = 0.8): any[] =>
    Array.from({ length: 120 }, (_, i) => {
      const timeS = (i - 2) * FRAME_S;
      const holder = timeS < 0 ? 1 : timeS < heldS ? 0 : 2;
      const right =
        seat === 2 ? { pose: hand } : { pose: pose(arc.from), velocity: i === 2 ? arc.velocity : undefined };
      const ball = { holder, pose: holder === 2 ? hand : pose(arc.at(clock(Math.max(0, timeS)))) };
      return {
        seat,
        nowMs: 1000 * timeS,
        input: { head: hand, right },
        avatars: [{ seat: 2, right: hand }],
        bodies: [ball],
      };
    });
  const measure = (clock?, heldS?) => measurePass([view(1, clock, heldS), view(2)], [25, 25]);

  it("finds no fault in a true flight", () => {
    const { sights, ghostDrop, sameStory } = measure();
    near(sights[0].slowest, 1, 0.001);
    near(sights[0].arcErrorM + sights[0].jumpM + sights[0].hangMs, 0, 0.002);
    assert.deepEqual([ghostDrop, sameStory], [false, true]);
  });

  it("sees a slowed flight, and the time that it adds", () => {
    const { sights, addedMs } = measure((timeS) => 0.8 * timeS, 1);
    near(sights[0].slowestAfar, 0.8, 0.001);
    near(addedMs, 100, FRAME_MS);
    assert.ok(sights[0].arcErrorM > 0.2);
  });

  it("tells a wait beside the hand from one in mid-air", () => {
    const [beside] = measure((timeS) => Math.min(timeS, 0.77), 1).sights;
    near(beside.slowestAfar, 1, 0.001);
    near(beside.slowestAtM, 0.19, 0.02);
    near(beside.hangMs, 230, 4 * FRAME_MS);
    const [midAir] = measure((timeS) => Math.min(timeS, Math.max(0.4, timeS - 0.2)), 1).sights;
    near(midAir.slowestAfar, 0, 0.001);
  });

  it("sees a ghost drop, and the jump back from it", () => {
    const { ghostDrop, sameStory, sights } = measure((timeS) => Math.min(timeS, 1.05), 1.2);
    assert.deepEqual([ghostDrop, sameStory], [true, false]);
    assert.ok(sights[0].jumpM > 1.5);
  });

  it("measures a real room's throws, with the same result for the same seed", async () => {
    const play = () => playPasses(PASS_SCENES.alone, { build: "reference", link: { delayMs: 200 }, trials: 1 });
    const [pass] = await play();
    assert.deepEqual([pass.catcher, pass.ghostDrop], [2, true]);
    near(pass.sights[0].slowestAfar, 1, 0.03);
    assert.deepEqual(await play(), [pass]);
  });
});

/** Plays batters against a ball with exact physics, which all of them see at once. With `solid` off, bats miss. */
function playPerfectly(batters, position, velocity, forS, { table = false, solid = true } = {}): any[] {
  const frames = [];
  const PARTS = 50;
  const stepS = FRAME_S / PARTS;
  const mode = velocity ? "flight" : "rest";
  let last = { nowMs: 0, bodies: [{ mode, pose: pose(position) }, ...batters.map(({ rack }) => ({ pose: rack }))] };
  for (const batter of batters) batter.playing = true;
  for (let i = 1; i * FRAME_S < forS; i++) {
    const bats = batters.map((batter) => compose(batter.act(last).right.pose, pose(vec(batter.options.handleM, 0, 0))));
    for (let part = 0; part < PARTS; part++) {
      const from = position;
      if (velocity) [position, velocity] = [addScaled(position, velocity, stepS), addScaled(velocity, GRAVITY, stepS)];
      const over = Math.abs(position.z) < TABLE.max.z && Math.abs(position.x) < TABLE.max.x;
      if (table && over && from.y >= 0.78 && position.y < 0.78)
        velocity = vec((5 / 7) * velocity.x, -RESTITUTION * velocity.y, (5 / 7) * velocity.z);
      bats.forEach((bat, k) => {
        const [a, b] = [part, part + 1].map((n) => blendPoses(last.bodies[k + 1].pose, bat, n / PARTS));
        const [before, after] = [relative(a, pose(from)).position, relative(b, pose(position)).position];
        if (
          !solid ||
          before.z >= -TOUCH_M ||
          after.z < -TOUCH_M ||
          Math.max(Math.abs(after.x), Math.abs(after.y)) > 0.1
        )
          return;
        const [normal, old] = [forward(b.rotation), velocity ?? vec(0, 0, 0)];
        const closingMps = dot(sub(scale(sub(b.position, a.position), 1 / stepS), old), normal);
        velocity = addScaled(old, normal, (1 + RESTITUTION) * closingMps);
      });
    }
    const ball = { mode: velocity ? "flight" : "rest", pose: pose(position) };
    frames.push((last = { nowMs: i * FRAME_MS, bodies: [ball, ...bats.map((bat) => ({ pose: bat }))] }));
  }
  return frames;
}

describe("the measures of a strike", () => {
  const ahead = vec(0, 0, -1);
  const swing = (speedMps, ballMps, wrist, solid) => {
    const options = { ready: vec(0, 1.2, 0), ahead, handleM: 0.5, wrist, stroke: () => ({ normal: ahead, speedMps }) };
    const from = vec(0, 1.2, -0.7 * ballMps - 0.08);
    const velocity = ballMps ? vec(0.1, 3.5, ballMps) : undefined;
    const frames = playPerfectly([new Batter(options, new Random(1))], from, velocity, 1.4, { solid });
    return measureSwing([frames], 0, ahead, 0.1);
  };

  for (const [batMps, ballMps, wrist] of [
    [0, 5],
    [12, 15],
    [12, 15, true],
    [5, 0],
    [12, 0],
  ])
    it(`tells a return from a ball that goes through, at ${batMps} and ${ballMps} m/s${wrist ? ", from the wrist" : ""}`, () => {
      const perfect = swing(batMps, ballMps, wrist, true);
      assert.deepEqual([perfect.hit, perfect.returned, perfect.throughM], [true, [true], [0]]);
      near(perfect.speed, 1, 0.05);
      const hollow = swing(batMps, ballMps, wrist, false);
      assert.deepEqual([hollow.hit, hollow.returned], [true, [false]]);
      assert.ok(hollow.throughM[0] > 0.2);
    });

  it("has bots that keep up a rally when nothing hinders them", () => {
    const lengths = [1, 2, 3, 4].map((seed) => {
      const { batters, serve } = rallyCast(new Random(seed));
      return returnsMs(playPerfectly(batters, batters[0].figure.handAt("left"), serve, 16, { table: true }), 0.46)
        .length;
    });
    assert.ok(lengths.reduce((a, b) => a + b) >= 4 * 8, `${lengths}`);
  });
});
