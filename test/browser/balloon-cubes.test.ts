import assert from "node:assert/strict";
import { seatColour } from "../../client/three/kit/palette.ts";
import { add, vec } from "../../schema/vector.ts";
import {
  describeInBrowser,
  drawn,
  enterVr,
  fingers,
  frames,
  labelsIn,
  padAt,
  PHONE,
  pointAt,
  press,
  pressInVr,
  putHand,
  until,
  viewOf,
} from "./support/index.ts";

/** The balloon under the arrow. */
async function due(page) {
  const [arrow] = await drawn(page, "arrow");
  return (await drawn(page, "balloon")).find(({ at }) => at.x === arrow.at.x)!;
}

const served = (page, score) => page.waitForFunction(`lagroom.match.client.state.scores[0] >= ${score}`);

describeInBrowser("balloon and cubes in the page", (open) => {
  /** Two people in one room. A bot in the other seat would win every race against a slow machine. */
  async function openPair(link) {
    const first = await open(`${link}&start=room&seat=1`);
    await until(first, (view) => view.seat === 1);
    const second = await open(`?room=${await first.evaluate("lagroom.match.client.session.room.roomId")}&start=join`);
    for (const page of [first, second]) await press(page, "I am ready");
    return [first, second];
  }

  /** Points at the middle of the balloon that is due, and pushes until it has burst. Returns where it was. */
  async function burst(page) {
    await until(page, ({ round, styluses, seat }) => round !== undefined && styluses[seat - 1].tip.z > -0.45);
    await frames(page);
    const [{ round }, { x, y, at }] = [await viewOf(page), await due(page)];
    await page.mouse.move(x, y);
    await frames(page, 30);
    await page.mouse.down();
    await until(page, (view, last) => view.round > last!, round);
    await page.mouse.up();
    return at.x;
  }

  it("bursts all four balloons from both seats, with the mouse on their middles", async () => {
    // This seed makes each of the four due once in every four rounds, at first.
    const pages = await openPair("?game=balloon&rules.shared=true&rules.kind=hard&seed=132");
    for (const [i, page] of pages.entries()) {
      const places = new Set();
      let count = 0;
      for (; places.size < 4; count++) places.add(await burst(page));
      await page.waitForFunction(`lagroom.match.client.state.scores[${i}] === ${count}`);
    }
  });

  it("colours balloons by owner, says when the tip is out of its depth, and puts it back at the start", async () => {
    const page = await open("?game=balloon&start=play&seats=1");
    await until(page, (view) => view.styluses.length === 1);
    const colours = (await drawn(page, "balloon")).map(({ colour }) => colour);
    assert.deepEqual(colours, [1, 1, 2, 2].map(seatColour));
    await page.mouse.move(700, 300);
    for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, 100);
    await page.getByText("The tip is 9 cm too near: scroll up").waitFor();
    assert.equal((await drawn(page, "depth")).length, 1);
    await press(page, "Start");
    await page.getByText("Wait for the start").waitFor();
    assert.deepEqual(await drawn(page, "depth"), []);
    await burst(page);
    await served(page, 1);
  });

  it("bursts a balloon in a headset, and the controller shakes", async () => {
    const page = await open("?game=balloon&start=play&seats=1", { headset: true });
    await enterVr(page);
    await pressInVr(page, "Start");
    await until(page, (view) => view.round === 0);
    const { at: centre } = await due(page);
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
    const { x, y } = await due(page);
    await touch({ x, y });
    await frames(page, 30);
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

  it("scores with the pointer on the ball, wherever the cube was gripped, and says what became of the claim", async () => {
    const [page] = await openPair("?game=cubes");
    await until(page, (view) => view.phase === "countdown" || view.phase === "playing");
    await pointAt(page, "cube1");
    await until(page, ({ cubes: [{ held }], target }) => held && target);
    const said = new Set();
    await pointAt(page, "ball");
    while (!said.has("Won")) {
      assert.notEqual((await viewOf(page)).phase, "results");
      for (const text of await labelsIn(page, "claims")) said.add(text);
    }
    await served(page, 1);
  });
});
