import assert from "node:assert/strict";
import fc from "fast-check";
import { layoutOf, readButtons, UNPRESSED } from "../../client/three/xr/buttons.ts";
import { FrameClock, rateFor } from "../../client/three/xr/clock.ts";
import { LAYOUTS } from "../../client/three/xr/layouts.ts";
import { DoubleTap } from "../../client/three/xr/taps.ts";
import { Tracker } from "../../client/three/xr/tracker.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { distance, vec } from "../../schema/vector.ts";
import { registeredLayouts } from "../../scripts/input-profiles.ts";
import { gamepadOf } from "./xr.ts";

const STEP_MS = 1000 / 90;

describe("a session's frame times", () => {
  it("come out on the page's clock, and even, from any origin and however late the first frame is", () => {
    const lateness = fc.array(fc.integer({ min: 0, max: 8 }), { minLength: 60, maxLength: 60 });
    fc.assert(
      fc.property(fc.integer({ min: -1e9, max: 1e9 }), fc.nat(3000), lateness, (originMs, firstMs, lateMs) => {
        const clock = new FrameClock();
        let lastMs = clock.local(5000 - firstMs - originMs, 5000);
        [0, ...lateMs].forEach((late, i) => {
          const trueMs = 5000 + (i + 1) * STEP_MS;
          const localMs = clock.local(trueMs - originMs, trueMs + late);
          assert.ok(Math.abs(localMs - trueMs) < 4 && localMs >= lastMs && localMs <= trueMs + late);
          if (late === 8 && i > 0) assert.ok(Math.abs(localMs - lastMs - STEP_MS) < 0.2);
          lastMs = localMs;
        });
      }),
    );
  });

  it("catch up at once after a sleep in which they stood still", () => {
    const clock = new FrameClock();
    clock.local(100, 5000);
    assert.equal(clock.local(111, 65_000), 65_000);
  });

  it("are asked for at the highest rate within the wish", () =>
    assert.deepEqual(
      [[120, 72, 90, 80], [60, 72], [120, 144], [90.0001], []].map((rates) => rateFor(rates, 90)),
      [90, 72, 120, 90.0001, undefined],
    ));
});

describe("a hand's tracker", () => {
  const at = (frame: number) => ({ position: vec(0, 1, (-4 * frame * STEP_MS) / 1000), rotation: IDENTITY });

  it("never gives a speed but the hand's own, whatever it is told in a gap", () =>
    fc.assert(
      fc.property(fc.array(fc.constantFrom("seen", "missing", "guessed"), { maxLength: 20 }), (frames) => {
        const tracker = new Tracker();
        ["seen", "seen", ...frames].forEach((kind, i) => {
          const guess = { pose: { ...at(i), position: vec(3, 0, 3) }, guessed: true, velocity: vec(9, 9, 9) };
          tracker.step({ seen: { pose: at(i) }, missing: undefined, guessed: guess }[kind], i * STEP_MS);
          assert.ok(!tracker.lost && Math.abs(tracker.pose.position.x) < 1e-9);
          assert.equal(tracker.untracked, kind !== "seen" || (i > 2 && frames[i - 3] !== "seen"));
          if (tracker.untracked) assert.ok(distance(tracker.motion!.velocity, vec(0, 0, -4)) < 1e-6);
        });
      }),
    ));

  it("gives up after a quarter of a second with no pose, and holds still under a long guess", () => {
    const [blind, guessing] = [undefined, { pose: at(99), guessed: true }].map((sighting) => {
      const tracker = new Tracker();
      for (let i = 0; i < 30; i++) tracker.step(i < 3 ? { pose: at(i) } : sighting, i * STEP_MS);
      return tracker;
    });
    assert.deepEqual([blind.lost, guessing.lost, guessing.motion!.velocity], [true, false, vec(0, 0, 0)]);
    assert.ok(distance(guessing.pose.position, at(2).position) < 0.35);
  });

  it("follows a device that only ever guesses, and throws nothing as it first finds the hand", () => {
    const tracker = new Tracker();
    for (let i = 0; i < 3; i++) tracker.step({ pose: at(i), guessed: true }, i * STEP_MS);
    assert.deepEqual([tracker.pose, tracker.untracked, tracker.motion], [at(2), false, undefined]);
    tracker.step({ pose: at(30) }, 3 * STEP_MS);
    assert.equal(tracker.jumped, true);
  });

  it("does not take a velocity of zeros for the device's word", () => {
    const tracker = new Tracker();
    for (let i = 0; i < 3; i++) tracker.step({ pose: at(i), velocity: vec(0, 0, 0) }, i * STEP_MS);
    assert.equal(tracker.motion, undefined);
  });
});

describe("controllers' buttons", () => {
  function read(profiles: string[], [buttons, axes]: number[], down: number[], push: number[], before = UNPRESSED) {
    const gamepad = { ...gamepadOf(buttons, axes), axes: push };
    for (const index of down) gamepad.buttons[index].value = 1;
    return readButtons(layoutOf(profiles, "right"), gamepad, before);
  }

  it("are those of the input profiles registry", () => assert.deepEqual(LAYOUTS, registeredLayouts()));

  const menus = {
    "meta-quest-touch-plus": [7, 5],
    "valve-index": [5, 4],
    "microsoft-mixed-reality": [4, 2],
    "windows-mixed-reality": [4, 2],
    "not-made-yet": [4, 3],
  };
  for (const [id, [count, menu]] of Object.entries(menus))
    it(`give ${id} a menu, a grip and a stick`, () => {
      const { menu: opened, grip, stick } = read([id], [count, 4], [1, menu], [0.5, 0.5, 0, -1]);
      assert.deepEqual([opened, grip, stick], [true, true, { x: 0, y: 1 }]);
      assert.equal(read([id], [count, 4], [0, 1], []).menu, false);
    });

  it("make a Vive's touchpad a stick at its edge and a menu at its centre, and nothing until it is clicked", () => {
    const vive = (down, push, before?) => read(["htc-vive"], [3, 2], down, push, before);
    const edge = vive([2], [0, -1]);
    assert.deepEqual(
      [vive([], [0, -1]), edge, vive([2], [0.1, 0.2]), vive([2], [0, 0], edge)].map((it) => [it.stick.y + 0, it.menu]),
      [
        [0, false],
        [1, false],
        [0, true],
        [0, false],
      ],
    );
  });

  it("take a slow or a spoiled pair of taps for no double tap", () => {
    const done = (frames: string) => {
      const taps = new DoubleTap();
      return [...frames].filter((it, i) => taps.step(it !== ".", it !== "x", 100 * i) === "done").length;
    };
    assert.deepEqual([".o.o.", ".o......o.", ".oooooo.o.", ".ox.o.", ".o.ox."].map(done), [1, 0, 0, 0, 0]);
  });
});
