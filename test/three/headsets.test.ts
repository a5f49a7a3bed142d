import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { facing, forward, fromTurn, IDENTITY, rotate } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { add, distance, flatDistance, length, sub, UP, vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";
import { Page, useWindow } from "./devices.ts";
import { gamepadOf } from "./xr.ts";

const physics = await rapierPhysics({
  boxes: [{ min: vec(-20, -1, -20), max: vec(20, 0, 20) }],
  shapes: { ball: { form: 0.1 } },
});
const SWING = vec(0, 2, -4);
const close = (actual, expected, within) =>
  assert.ok(distance(actual, expected) <= within, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);

describe("a Playspace in a headset that behaves as real ones do, on a bad link", () => {
  const current = useTable();
  useWindow();
  let table, page: Page, xr: Page["xr"], releases;
  const advance = (ms) => table.time.advance(ms);
  const until = (test) => table.time.until(test, 4000);
  const headset = () => page.space.controls!.headset.headset;
  const held = () => until(() => table.authority.read("ball").holder === page.session.seat && !page.body("ball").claim);
  const squeeze = (on) => (xr.gamepad.buttons[1].value = Number(on));
  const pinch = (on) => (xr.pinchM = on ? 0.01 : 0.08);

  beforeEach(async () => {
    ({ table } = current);
    table.physics = physics;
    await table.join(0, -5);
    table.authority.add("ball", { kind: "ball", position: vec(0.2, 1.2, 1.7) });
    releases = [];
    table.authority.on("release", ({ body, untracked = false }) =>
      releases.push({ velocity: readMotion(body).velocity, untracked }),
    );
    page = await Page.join(table, physics, { hz: 90 });
    ({ xr } = page);
    page.space.moveTo({ position: vec(0, 0, 2), rotation: IDENTITY });
    // As in WebKit and Gecko, frame times start with the session.
    Object.assign(xr, { isPresenting: true, originMs: performance.now() });
    await advance(50);
  });

  /** Takes the ball, and swings it for 12 frames. `during` is called in each, and may let go. */
  async function swing(grip, during = (_frame: number): unknown => undefined) {
    await advance(50);
    grip(true);
    await held();
    await advance(500);
    const [from, startMs] = [xr.right.position, performance.now()];
    let frame = 0;
    xr.onFrame = (nowMs) => {
      const timeS = Math.min(0.5, (nowMs - startMs) / 1000);
      xr.right = { ...xr.right, position: add(from, vec(0, SWING.y * timeS, SWING.z * timeS)) };
      during(++frame);
      if (frame === 12) grip(false);
    };
    await until(() => releases.length > 0);
    return releases[0];
  }

  const gaps = {
    "no gap": [() => ({}), false],
    "a frame with no pose in the wind-up": [(frame) => (frame === 6 ? null : {}), false],
    "a gap that ends just before the release": [(frame) => (frame >= 5 && frame <= 10 ? null : {}), false],
    "a gap over the release": [(frame) => (frame >= 9 && frame <= 15 ? null : {}), true],
    "a guess that is a metre off": [
      (frame) =>
        frame >= 9 ? { emulatedPosition: true, transform: { position: vec(1, 1, 0), orientation: IDENTITY } } : {},
      true,
    ],
  } as const;
  for (const [name, [report, untracked]] of Object.entries(gaps))
    it(`throws as the arm did, after ${name}`, async () => {
      const release = await swing(squeeze, (frame) => (xr.report = report(frame)));
      close(release.velocity, SWING, 0.15);
      assert.equal(release.untracked, untracked);
    });

  it("throws with a bare hand that opens while its joints are hidden", async () => {
    xr.useHand();
    const release = await swing(pinch, (frame) => (xr.report = frame >= 10 && frame <= 14 ? null : {}));
    close(release.velocity, SWING, 0.15);
    assert.equal(release.untracked, true);
  });

  it("drops what a hand holds once it has been gone too long, and says that tracking did it", async () => {
    const release = await swing(squeeze, (frame) => frame === 3 && (xr.session.inputSources = []));
    assert.deepEqual([length(release.velocity), release.untracked], [0, true]);
  });

  it("throws by the device's own velocity, turned as the player is, with what a flick of the wrist adds", async () => {
    xr.right.position = vec(0.2, 1.2, -0.2);
    xr.report = { linearVelocity: vec(0, 0, -3), angularVelocity: vec(10, 0, 0) };
    const { velocity } = await swing(squeeze, (frame) => frame === 6 && headset().moveTo(page.feet, Math.PI / 2));
    close(velocity, vec(-3, 1, 0), 0.1);
  });

  it("turns a bare hand by its wrist, with the thumb up, and still fetches by its ray", async () => {
    xr.useHand();
    const pointing = fromTurn(vec(0, Math.PI / 2, 0));
    xr.right = { position: vec(0.2, 1.2, 1), orientation: pointing };
    await advance(50);
    const { rotation } = page.session.input.right.pose;
    close(forward(rotation), vec(-1, 0, 0), 1e-6);
    // The palm is down, so a right thumb is to the left of the fingers.
    close(rotate(rotation, UP), rotate(pointing, vec(-1, 0, 0)), 1e-6);
    pinch(true);
    await held();
  });

  it("fetches by a look and a pinch, and throws as the pinch ends", async () => {
    xr.session.inputSources = [];
    await advance(300);
    xr.right.position = vec(-0.3, 1, 0.2);
    let end;
    const { velocity, untracked } = await swing((on) => (on ? (end = xr.pinch(facing(vec(0.2, -0.4, -0.3)))) : end()));
    close(velocity, SWING, 0.3);
    assert.deepEqual([untracked, headset().kind], [false, "pinch"]);
  });

  it("teleports by two pinches, even ones that are over between frames", async () => {
    xr.session.inputSources = [];
    await advance(300);
    xr.right.position = vec(-0.3, 1, 0.2);
    for (const expected of [vec(0, 0, 2), vec(-2, 0, 1)]) {
      xr.pinch(facing(sub(vec(-2, 0, -1), xr.head)))();
      await advance(150);
      close(page.feet, expected, 0.05);
    }
  });

  it("teleports by a Vive's touchpad, which may name no hand", async () => {
    xr.useController(["htc-vive", "generic-trigger-squeeze-touchpad"], gamepadOf(3, 2), "none");
    xr.gamepad.axes[1] = -1;
    for (const value of [0, 1, 0]) {
      close(page.feet, vec(0, 0, 2), 0.01);
      xr.gamepad.buttons[2].value = value;
      await advance(100);
    }
    assert.ok(page.feet.z < 0);
  });

  it("leaves a player and what they hold in place through lost tracking and a reset", async () => {
    const resets: boolean[] = [];
    headset().on("reset", (recovered) => resets.push(recovered));
    squeeze(true);
    await held();
    const before = [headset().stance, page.body("ball").pose];
    xr.viewer = { emulatedPosition: true };
    xr.head = vec(3, 1.6, 3);
    await advance(200);
    close(page.feet, before[0].position, 1e-6);
    const turn = fromTurn(vec(0, 1, 0));
    Object.assign(xr, { viewer: {}, head: vec(1, 1.6, -2), yawRad: 1 });
    xr.right = { position: add(vec(1, 0, -2), rotate(turn, xr.right.position)), orientation: turn };
    xr.space.dispatchEvent(new Event("reset"));
    await advance(200);
    [headset().stance, page.body("ball").pose].forEach(({ position, rotation }, i) => {
      assert.ok(flatDistance(position, before[i].position) < 0.001);
      close(forward(rotation), forward(before[i].rotation), 0.001);
    });
    assert.deepEqual([resets, releases], [[true], []]);
  });

  it("vibrates by either kind of actuator", async () => {
    const felt: unknown[] = [];
    const actuator = (name) => ({ [name]: async (...given) => felt.push(given) });
    for (const motor of [{ hapticActuators: [actuator("pulse")] }, { vibrationActuator: actuator("playEffect") }, {}]) {
      xr.useController(["htc-vive"], { ...gamepadOf(3, 2), ...motor });
      await advance(30);
      headset().hands.right.vibrate(0.5, 40);
    }
    assert.deepEqual(felt, [
      [0.5, 40],
      ["dual-rumble", { duration: 40, strongMagnitude: 0.5, weakMagnitude: 0.5 }],
    ]);
  });
});
