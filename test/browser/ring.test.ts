import assert from "node:assert/strict";
import { STYLUS } from "../../gamekit/stylus.ts";
import { describeInBrowser, drawn, enterVr, frames, pointAt, press, until, viewOf } from "./support/index.ts";

/** Runs in the page: a player who presses at their mark, and then keeps just ahead of the ring that they see. */
function carry({ start, goal, lengthM }) {
  const { lagroom, putHand } = window as any;
  let depthM = -0.03;
  lagroom.match.events.on("view", ({ ring, phase, seat }) => {
    const side = seat === 1 ? 1 : -1;
    const at = ring.pose.position;
    const carried = ring.holders.length > 0;
    if (phase === "playing") depthM = Math.min(0.029, depthM + 0.005);
    const over = Math.abs(goal.x - at.x) < 0.02;
    const clear = at.y > start.y + 0.28;
    const x = !carried ? at.x : over ? goal.x : clear ? at.x + 0.022 : start.x;
    const y = !carried ? start.y : at.y + 0.01 + (over ? -0.022 : at.y > start.y + 0.31 ? 0 : 0.022);
    const z = start.z - side * depthM;
    putHand("right", { x, y, z: z + side * lengthM }, { x, y, z });
  });
}

describeInBrowser("the ring in the page", (open) => {
  it("is taken with the mouse on one's mark, though the wheel was turned before the start", async () => {
    const page = await open("?game=ring&start=play");
    await until(page, (view) => view.players.length === 2);
    await page.mouse.move(700, 300);
    for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, -100);
    await page.getByText("The tip is 12 cm too far: scroll down").waitFor();
    await press(page, "Start");
    await page.getByText("Press on the ring at your mark").waitFor();
    assert.deepEqual(await drawn(page, "depth"), []);
    await pointAt(page, "mark1");
    await frames(page, 30);
    await page.mouse.down();
    await page.getByText("Lift it off together").waitFor();
  });

  it("is carried to the other pole in a headset with a bot, and the controller vibrates with the force", async () => {
    const page = await open("?game=ring&start=play&preset=ring-10", { headset: true });
    await until(page, (view) => view.players.length === 2);
    await enterVr(page);
    const [[mark], [pole]] = [await drawn(page, "mark1"), await drawn(page, "goal")];
    await page.evaluate(carry, { start: mark.at, goal: pole.at, lengthM: STYLUS.lengthM });
    await page.evaluate("lagroom.match.client.ready()");
    await until(page, (view) => view.phase === "results");
    assert.equal((await viewOf(page)).result.completed, true);
    const pulses: any[] = await page.evaluate("pulses");
    assert.ok(pulses.every(({ hand }) => hand === "right"));
    assert.ok(pulses.filter(({ strength }) => strength > 0.1).length >= 10);
  });
});
