import assert from "node:assert/strict";
import { add, vec } from "../../schema/index.ts";
import { describeInBrowser, enterVr, frames, press, putHand, until, viewOf } from "./support/index.ts";

/** Puts the mouse over a point of the world. */
async function pointAt(page, point) {
  const { x, y } = await page.evaluate((at) => {
    const { eye, camera } = (window as any).lagroom.stage;
    return { ...eye.clone().copy(at).project(camera) };
  }, point);
  const { width, height } = page.viewportSize();
  await page.mouse.move(((1 + x) * width) / 2, ((1 - y) * height) / 2);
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
    await press(page, "Start");
    await enterVr(page);
    await until(page, (view) => view.round === 0);
    const { centre } = await due(page);
    for (const z of [0.5, 0.3, 0.15]) {
      await putHand(page, "right", add(centre, vec(0, 0, z)), centre);
      await frames(page, 5);
    }
    await served(page, 1);
    assert.ok(await page.evaluate(`pulses.some(({ hand }) => hand === "right")`));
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
