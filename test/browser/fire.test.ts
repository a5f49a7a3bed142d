import assert from "node:assert/strict";
import {
  describeInBrowser,
  drawn,
  enterVr,
  onScreen,
  PHONE,
  playFireByKeys,
  press,
  pressInVr,
  until,
  viewOf,
} from "./support/index.ts";

/** Runs in the page. It plays with the right controller until a bot has caught one of its throws in the air. */
function playInHeadset(): Promise<{ firesOut: number; catcher: number }> {
  const { lagroom, device, putHand } = window as any;
  const FLIGHT_S = 0.8;
  const controller = device.controllers.right;
  const set = (button: string, on: boolean) => controller.setButtonValueImmediate(button, Number(on));
  const at = (x: number, y: number, z: number) => lagroom.stage.eye.clone().set(x, y, z);
  let swing: { lastMs?: number; leftS: number; hand: any; aim: any } | undefined;
  let [lowestM, steadySinceMs, frame] = [-1, Infinity, 0];

  // Each step is aimed afresh from the frame's own time, so the throw is as true after a late frame as after any.
  const startFrame = controller.onFrameStart.bind(controller);
  controller.onFrameStart = (xrFrame: any) => {
    if (swing) {
      const nowMs = xrFrame.predictedDisplayTime;
      const stepS = (nowMs - (swing.lastMs ?? nowMs)) / 1000;
      [swing.lastMs, swing.leftS] = [nowMs, Math.max(0, swing.leftS - stepS)];
      putHand("right", swing.hand.lerp(swing.aim, stepS / (stepS + swing.leftS + FLIGHT_S)));
      if (swing.leftS === 0) set("squeeze", false);
    }
    startFrame(xrFrame);
  };

  return new Promise((resolve) =>
    lagroom.match.events.on("view", (view: any) => {
      const { bodies, fire, seat, nowMs, firesOut, avatars } = view;
      const { holder, pose } = bodies[0];
      // Bots fumble now and then, as people do.
      if (view.phase === "results" && !lagroom.match.isReady) lagroom.match.ready();
      const hand = at(0.2, 1.3, 1.5);
      if (holder !== seat) {
        if (swing) lowestM = Infinity;
        [swing, steadySinceMs] = [undefined, Infinity];
        lowestM = Math.min(lowestM, pose.position.y);
        if (holder !== 0 && lowestM > 0.4) resolve({ firesOut, catcher: holder });
        if (holder !== 0 || fire?.owner !== seat) return set("squeeze", false);
        putHand("right", pose.position);
        return set("squeeze", ++frame % 4 > 1);
      }
      if (swing || !fire) return;
      set("squeeze", true);
      set("trigger", fire.owner === seat);
      const { position: foot, scale } = lagroom.stage.scene.getObjectByName("flames");
      if (fire.owner === seat) return putHand("right", at(0, 1.2, 2.2), at(foot.x, foot.y + scale.y / 2, foot.z));
      putHand("right", hand);
      if (nowMs - (steadySinceMs = Math.min(steadySinceMs, nowMs)) < 500) return;
      const { x, z } = avatars.find((avatar: any) => avatar.seat === fire.owner).head.position;
      swing = { leftS: 0.06, hand, aim: at(x, 1.3 + (9.81 * FLIGHT_S ** 2) / 2, z) };
    }),
  );
}

describeInBrowser("the fire scenario in a browser", (open) => {
  it("lets an emulated headset start, grab, spray a fire out, and throw to a bot that catches it", async () => {
    const page = await open("?game=fire&start=play", { headset: true });
    await enterVr(page);
    await pressInVr(page, "Start");
    await until(page, (view) => view.phase === "playing");
    const { firesOut, catcher } = await page.evaluate(playInHeadset);
    assert.ok(firesOut >= 1);
    assert.ok((await viewOf(page)).players.find(({ seat }) => seat === catcher).bot);
    const strengths = await page.evaluate("[...new Set(pulses.map((pulse) => `${pulse.hand} ${pulse.strength}`))]");
    assert.deepEqual(strengths, ["right 0.9", "right 0.35"], "the catch and the spray are felt in the holding hand");
  });

  it("lets three pages pass the extinguisher round under fire-5, and they agree on the result", async () => {
    const host = await open("?game=fire&start=room&preset=fire-5");
    await until(host, () => true);
    const code = await host.evaluate("lagroom.match.client.session.room.roomId");
    const pages = [host, ...(await Promise.all([2, 3].map((seat) => open(`?room=${code}&start=join&seat=${seat}`))))];
    for (const page of pages) {
      await until(page, (view) => view.players.length === 3);
      await playFireByKeys(page);
    }
    for (let out = 1; out <= 9; out++) await until(host, (view, count) => view.firesOut >= count, out);
    const results = [];
    for (const page of pages) {
      const panel = page.getByRole("dialog", { name: /^All nine out in \d+\.\d s$/ });
      results.push([await panel.getByRole("heading").innerText(), await panel.getByText(/^Throws/).innerText()]);
    }
    assert.deepEqual(results.slice(1), [results[0], results[0]]);
    const { throws, drops } = await viewOf(host);
    assert.ok(throws > drops, `${drops} of ${throws} throws were dropped`);
    assert.ok((await pages[2].evaluate<number>("lagroom.match.client.session.clock.rttMs")) >= 1000);
  });

  it("is played by mouse: a click picks up, the pointer aims the foam, and the right button throws", async () => {
    const page = await open("?game=fire&start=play");
    await press(page, "Start");
    await page.getByText("Wait for the start").waitFor();
    await page.mouse.move(20, 480);
    await page.mouse.down();
    await page.getByText("Point at the flames to spray").waitFor();
    assert.equal((await viewOf(page)).fire.progress, 0);
    // The pointer keeps high on the flames, well above their foot, while the view turns to them.
    while ((await viewOf(page)).firesOut === 0) {
      const [flames] = await drawn(page, "flames");
      const { x, y } = await onScreen(page, { ...flames?.at, y: (flames?.at.y ?? 0) + 0.8 });
      if (x > 0 && x < 800) await page.mouse.move(x, y);
    }
    await page.mouse.up();
    await page.getByText(/^Throw it to . Bot \d$/).waitFor();
    await page.mouse.down({ button: "right" });
    await page.getByText("Let go to throw").waitFor();
    await page.mouse.up({ button: "right" });
    await until(page, ({ bodies: [{ pose }] }) => Math.hypot(pose.position.x, pose.position.z - 2) > 1.5);
  });

  it("is played by touch, with the controls on the screen", async () => {
    const page = await open("?game=fire&start=room", PHONE);
    await page.getByText("Hold the scene to pick it up").waitFor();
    await page.touchscreen.tap(200, 540);
    await until(page, (view) => view.bodies[0].holder === 1);
    await page.getByRole("button", { name: "Throw" }).tap();
    await until(page, (view) => view.bodies[0].pose.position.z < -0.5);
  });
});
