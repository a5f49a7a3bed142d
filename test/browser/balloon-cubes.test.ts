import assert from "node:assert/strict";
import { add, vec } from "../../schema/index.ts";
import {
  describeInBrowser,
  enterVr,
  fingers,
  frames,
  onScreen,
  padAt,
  PHONE,
  press,
  pressInVr,
  putHand,
  until,
  viewOf,
} from "./support/index.ts";

/** Puts the mouse over a point of the world. */
async function pointAt(page, point) {
  const { x, y } = await onScreen(page, point);
  await page.mouse.move(x, y);
}

const due = async (page) => (await viewOf(page)).balloons.find((balloon) => balloon.due.includes(1));
const served = (page, score) => page.waitForFunction(`lagroom.match.client.state.scores[0] >= ${score}`);

describeInBrowser("balloon and cubes in the page", (open) => {
  it("bursts both balloons by turns with the mouse", async () => {
    const page = await open("?game=balloon&start=play&seats=1&rules.kind=hard");
    await press(page, "Start");
    for (const round of [0, 1]) {
      await until(page, (view, wanted) => view.round === wanted && view.styluses[0].tip.z > -0.45, round);
      const { centre, radiiM } = await due(page);
      await pointAt(page, add(centre, vec(0, 0, radiiM.z + 0.04)));
      await until(page, (view, x) => Math.abs(view.styluses[0].tip.x - x) < 0.01, centre.x);
      await page.mouse.down();
      await served(page, round + 1);
      await page.mouse.up();
    }
  });

  it("bursts a balloon in a headset, and the controller shakes", async () => {
    const page = await open("?game=balloon&start=play&seats=1", { headset: true });
    await enterVr(page);
    await pressInVr(page, "Start");
    await until(page, (view) => view.round === 0);
    const { centre } = await due(page);
    for (const z of [0.5, 0.3, 0.15]) {
      await putHand(page, "right", add(centre, vec(0, 0, z)), centre);
      await frames(page, 5);
    }
    await served(page, 1);
    assert.ok(await page.evaluate(`pulses.some(({ hand }) => hand === "right")`));
  });

  it("is pushed by touch, shows and shakes with the force, and lets go of a pad that a new room removes", async () => {
    const page = await open("?game=balloon&start=room&seat=2", {
      ...PHONE,
      viewport: { width: 800, height: 390 },
      before: (page) => page.addInitScript("shakes = []; navigator.vibrate = (ms) => shakes.push(ms)"),
    });
    await until(page, (view) => view.styluses.length === 1);
    const touch = await fingers(page);
    const arrow = `lagroom.stage.scene.getObjectByName("force")`;
    const { centre, radiiM } = (await viewOf(page)).balloons[3];
    const front = add(centre, vec(0, 0, radiiM.z + 0.04));
    await touch(await onScreen(page, front));
    await until(page, ({ styluses: [{ tip }] }, at) => Math.hypot(tip.x - at!.x, tip.z - at!.z) < 0.005, front);
    await touch();
    assert.deepEqual(await page.evaluate(`[${arrow}.visible, shakes.length]`), [false, 0]);

    await touch(await padAt(page, "button", "push"));
    await until(page, ({ force }) => force.z > 2);
    const { visible, pointsZ, shaken } = await page.evaluate<any>(`({
      visible: ${arrow}.visible,
      pointsZ: ${arrow}.up.clone().applyQuaternion(${arrow}.quaternion).z,
      shaken: shakes.length > 0,
    })`);
    assert.deepEqual([visible, pointsZ > 0.9, shaken], [true, true, true]);

    // A study goes from room to room in this way.
    await page.evaluate(`(async () => {
      const { client } = lagroom.match;
      await lagroom.play(await lagroom.server.sdk.create("balloon", { bots: false }));
      await client.leave();
    })()`);
    await until(page, (view) => view.styluses.length === 1);
    assert.equal(await page.evaluate("lagroom.match.pilot.last.right.trigger"), false);

    await touch();
    const { z } = (await viewOf(page)).styluses[0].tip;
    await touch(await padAt(page, "button", "Near"));
    await until(page, ({ styluses: [{ tip }] }, fromZ) => tip.z > fromZ + 0.1, z);
  });

  it("lifts a cube with the mouse, and brings it to a target", async () => {
    const page = await open("?game=cubes&start=play&seat=1");
    await until(page, (view) => view.seat === 1);
    // A second person, who does nothing, takes the bot's seat: a slow machine would lose every race to it.
    const idle = await open(`?room=${await page.evaluate("lagroom.match.client.session.room.roomId")}&start=join`);
    await until(page, (view) => view.players.length === 2 && view.players.every(({ bot }) => !bot));
    for (const player of [page, idle]) await player.getByRole("button", { name: /^(Start|I am ready)$/ }).click();
    await until(page, (view) => view.phase === "countdown" || view.phase === "playing");
    while (!(await page.evaluate("lagroom.match.client.state.scores[0] > 0"))) {
      const { cubes, target, phase } = await viewOf(page);
      assert.notEqual(phase, "results");
      await pointAt(page, cubes[0].held && target ? add(target.position, cubes[0].grip) : cubes[0].position);
      await frames(page);
    }
  });
});
