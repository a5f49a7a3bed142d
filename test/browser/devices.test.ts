import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { readMotion } from "../../schema/shared.ts";
import { distance, flatDistance, length, vec } from "../../schema/vector.ts";
import { describeInBrowser, serve, type Served, until, viewOf } from "./support/index.ts";
import { act, enterAs, type Profile, PROFILES } from "./support/profiles.ts";

const feetOf = (page: Page): Promise<any> => page.evaluate("lagroom.headset.stance.position");

/** Points at a body and grips, and waits for the server's word. */
async function fetchBody(page: Page, { id, pose }) {
  await act(page, "aim", "right", pose.position);
  await act(page, "frames");
  await act(page, "set", "right", "grip", true);
  await until(page, ({ bodies, seat }, id) => bodies.some((it) => it.id === id && it.holder === seat && !it.claim), id);
  await page.waitForFunction(() => {
    const { headset, match } = (window as any).lagroom;
    const [given, real] = [match.pilot.last.right.pose.position, headset.inWorld(headset.hands.right.pose).position];
    return Math.hypot(given.x - real.x, given.y - real.y, given.z - real.z) < 0.002;
  });
}

/** Throws, and checks that the server let the body go as fast as the arm went. */
async function throwBody(page: Page, id: string) {
  const [launch] = await page.evaluate<any>(`Promise.all([
    new Promise((resolve) => lagroom.match.client.session.room.onStateChange(({ shared }) => {
      const body = shared.bodies.get("${id}");
      if (body.holder === 0) resolve(body.toJSON());
    })),
    person.throw(),
  ])`);
  const speedMps = length(readMotion(launch).velocity);
  // The emulator's frames are as uneven as the machine is busy. The tests in Node have the exact speeds.
  assert.ok(speedMps > 1.5 && speedMps < 6, `thrown at ${speedMps} m/s`);
}

describeInBrowser("devices that behave as their sources say", (open) => {
  let server: Served;
  before(
    async () => (server = await serve(["cli/main.ts", "serve", "fire", "race", "examples/workshop", "--port", "0"])),
  );
  after(() => server.stop());

  it("vision-pro: drives by a pinch in the race, and steers by moving it", async () => {
    const page = await open(`${server.url}?game=race&start=room`, { headset: "vision-pro" });
    await enterAs(page, "vision-pro");
    await page.evaluate(
      "person.aim('right', lagroom.headset.rig.localToWorld(lagroom.stage.eye.clone().set(0, 1.6, -5)))",
    );
    await act(page, "set", "right", "grip", true);
    await act(page, "frames");
    await page.evaluate("person.inputs.right.position.x -= 0.075; person.frames()");
    const { x, y } = await page.evaluate<any>("lagroom.match.pilot.last.right.stick");
    assert.ok(Math.abs(x + 0.5) < 0.05 && y === 1, `the stick is at ${x}, ${y}`);
  });

  for (const profile of Object.keys(PROFILES) as Profile[]) {
    const inVr = async (game: string) => {
      const page = await open(`${server.url}?game=${game}&start=room`, { headset: profile });
      await enterAs(page, profile);
      return page;
    };

    it(`${profile}: sprays and throws in fire, with sound, and starts a trial from the panel`, async () => {
      const page = await inVr("fire");
      const bare = await page.evaluate("lagroom.device !== 'controllers'");
      await fetchBody(page, (await viewOf(page)).bodies[0]);
      await act(page, "aim", "left", vec(50, 1, 0));
      await act(page, "set", bare ? "left" : "right", "trigger", true);
      await until(page, (view) => view.spraying);
      await act(page, "set", bare ? "left" : "right", "trigger", false);
      await throwBody(page, "extinguisher");
      await page.waitForFunction("sounds[0].state === 'running'");
      assert.equal(await page.evaluate("pulses.length > 0"), !bare);

      const foveation = "lagroom.stage.renderer.xr.getFoveation()";
      assert.equal(await page.evaluate(foveation), 0);
      if (profile === "vive") {
        await act(page, "push", 0, 0);
        await act(page, "press", "Close");
      } else assert.equal(await page.evaluate("device.activeSession.frameRate"), 90);
      await act(page, "press", "Add bots");
      await act(page, "press", "Start");
      await until(page, (view) => view.phase === "countdown");
      assert.equal(await page.evaluate(foveation), 1);
      const lagMs = await page.evaluate<number>("performance.now() - lagroom.headset.localMs");
      assert.ok(lagMs >= 0, `frames are ${-lagMs} ms ahead of the page's clock`);

      await page.evaluate("device.position.x += 0.3; person.frames()");
      const feet = await feetOf(page);
      await page.evaluate("device.recenter(); person.frames()");
      assert.ok(distance(await feetOf(page), feet) < 0.001);
      await until(page, (view) => view.phase === "playing");
    });

    it(`${profile}: takes and throws a bat in the workshop, and teleports`, async () => {
      const page = await inVr("workshop");
      const [feet, { bodies }] = [await feetOf(page), await viewOf(page)];
      const away = ({ pose }) => flatDistance(pose.position, feet);
      const [bat] = bodies.filter(({ kind }) => kind === "bat").sort((a, b) => away(a) - away(b));
      await fetchBody(page, bat);
      await throwBody(page, bat.id);
      await act(page, "teleport", vec(feet.x + 2, 0, feet.z - 0.5));
      assert.ok((await feetOf(page)).x > feet.x + 1);
    });
  }
});
