import assert from "node:assert/strict";
import { BAT, batHomeOf, DRAWER, SOCKET, teeOf } from "../../examples/workshop/rules/layout.ts";
import { add, lerp, vec } from "../../schema/vector.ts";
import {
  describeInBrowser,
  drawCost,
  enterVr,
  headsetFrames,
  press,
  pressInVr,
  putHand,
  serve,
  setButton,
  until,
  viewOf,
} from "./support/index.ts";
import { playTennisByMouse, WITH_WORKSHOP } from "./support/workshop.ts";

describeInBrowser("the workshop", (open) => {
  let server;
  before(async () => (server = await serve(WITH_WORKSHOP)));
  after(() => server?.stop());
  async function enter(options = {}) {
    const page = await open(`${server.url}?game=workshop&start=play&seed=1`, options);
    await until(page, (view) => view.avatars.length === 2 && view.bodies.length > 0);
    return page;
  }

  it("lets a mouse serve to the bot and return its shot, in at most 100 calls and 150,000 triangles", async () => {
    const page = await enter();
    await press(page, "Start");
    await until(page, (view) => view.phase === "playing");
    const { calls, triangles } = await drawCost(page);
    assert.ok(calls <= 100 && triangles > 15_000 && triangles <= 150_000, `${calls} calls, ${triangles} triangles`);
    await playTennisByMouse(page);
    await until(page, (view) => view.strokes >= 3);
    assert.match(await page.locator(".hud").innerText(), /Rally: \d|point/i);
  });

  it("lets a headset start from its panel, serve, and take the battery from the drawer to its socket", async () => {
    const page = await enter({ headset: true });
    await enterVr(page);
    await pressInVr(page, "Start");
    await until(page, (view) => view.phase === "playing");
    const grip = (value) => setButton(page, "right", "squeeze", value);
    /** Moves the hand in a straight line, pointing along `way`. */
    async function move(from, to, steps, way = vec(0, 0, -1)) {
      for (let i = 0; i <= steps; i++) {
        const at = lerp(from, to, i / steps);
        await putHand(page, "right", at, add(at, way));
        await headsetFrames(page, 1);
      }
    }
    async function take(id, at) {
      await move(at, at, 2);
      await grip(1);
      await until(
        page,
        (view, wanted) => view.bodies.some((body) => body.id === wanted && body.holder === 1 && !body.claim),
        id,
      );
    }

    await take("bat 1", batHomeOf(1).position);
    await until(page, (view) => view.stage === "serve");
    // A backhand: the hand is to the right of the ball, and points at it.
    const [hand, left] = [add(teeOf(1).position, vec(-BAT.blade.z, 0, 0)), vec(-1, 0, 0)];
    await move(add(hand, vec(0, 0, 0.4)), add(hand, vec(0, 0, -0.1)), 12, left);
    await until(page, (view) => view.strokes > 0);
    await grip(0);

    const handle = add(DRAWER.position, vec(0, 0, DRAWER.size.z / 2 + 0.03));
    await take("drawer", handle);
    await move(handle, add(handle, vec(0, 0, 0.45)), 20);
    await grip(0);
    await until(page, (view) => view.bodies.some(({ id, mode }) => id === "battery" && mode === "rest"));
    await take("battery", (await viewOf(page)).bodies.find(({ id }) => id === "battery").pose.position);
    await move(add(SOCKET.position, vec(0, 0.1, 0)), SOCKET.position, 10);
    await grip(0);
    await until(page, (view) => view.bodies.some(({ socket }) => socket));
  });
});
