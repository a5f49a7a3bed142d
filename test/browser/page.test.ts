import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { GAME_NAMES, GAMES } from "../../rooms/index.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { PROTOCOL, protocolMismatch } from "../../schema/protocol.ts";
import {
  describeInBrowser,
  drawCost,
  firstViewBytes,
  firstViewBytes,
  frames,
  INSECURE_HOST,
  onScreen,
  press,
  serve,
  type Served,
  until,
  viewOf,
} from "./support/index.ts";

const codeOf = async (page: Page) => (await page.getByRole("button", { name: /^Room \w{6}$/ }).innerText()).slice(5);
const problem = (page: Page) => page.getByRole("alert").filter({ hasText: /./ }).innerText();

describeInBrowser("the page", (open) => {
  it("shows every game with its picture, in under 400 kB, and loads no game until one is chosen", async () => {
    const page = await open();
    for (const { sentence } of GAMES)
      await page.getByRole("button").filter({ hasText: sentence }).locator("img").waitFor();
    const { bytes, files } = await firstViewBytes(page);
    assert.ok(bytes > 100_000 && bytes < 400_000, `${bytes} bytes`);
    assert.deepEqual(
      files.filter((file) => /rapier|shell|panel|three|games\/.*\.js$/.test(file)),
      [],
    );
  });

  it("says that a server which states no protocol is out of date", async () => {
    const json = { endpoint: "/", games: {} };
    const page = await open("", { before: (page) => page.route("**/config.json", (route) => route.fulfill({ json })) });
    assert.match(await problem(page), /^The server is out of date/);
  });

  it("says which side to update when the room has another protocol", async () => {
    // The page's pings claim the next protocol.
    const later = `{
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (bytes) {
        if (bytes[1] === ${MESSAGE.clock}) bytes[bytes.length - 1]++;
        if (this.readyState === WebSocket.OPEN) send.call(this, bytes);
      };
    }`;
    const page = await open("?game=balloon&start=play", { before: (page) => page.addInitScript(later) });
    assert.equal(await problem(page), protocolMismatch(PROTOCOL + 1, PROTOCOL));
  });

  it("says what to do about a wrong code, an unknown game, and a browser that cannot do VR", async () => {
    const page = await open("", { before: (page) => page.addInitScript("delete Navigator.prototype.xr") });
    await page.getByText("This browser has no WebXR").waitFor();
    await page.getByPlaceholder("Room code").fill("zz/zz?");
    await press(page, "Join a room");
    await press(page, "Join");
    assert.match(await problem(page), /^No room has that code/);
    assert.match(await problem(await open("?game=chess")), /^Unknown game "chess". Choose from: fire/);
    const insecure = await open(page.url().replace("localhost", INSECURE_HOST));
    await insecure.getByText(/VR needs a secure page.*--lan/).waitFor();
  });

  it("joins by code with a name that stays text, returns to the seat after a reload, and lets a latecomer watch", async () => {
    const name = `<img src=x onerror=a()>é`;
    const host = await open("?game=fire&start=room");
    const code = await codeOf(host);
    const guest = await open(`?room=${code.toLowerCase()}&seat=3`);
    await guest.getByLabel("Your name").pressSequentially(`${name} and more`);
    await guest.getByLabel("Main hand").selectOption("Left");
    await press(guest, "Join");
    await host.getByText(name).waitFor();
    assert.equal(await host.locator("img").count(), 0);
    assert.equal((await viewOf(host)).players[1].name, name);

    await guest.waitForURL(/room=[A-Z\d]{6}/);
    await guest.reload();
    await until(guest, (view) => view.seat === 3);
    await guest.keyboard.down("KeyF");
    await until(host, ({ bodies: [body] }) => body.holder === 3 && body.hand === "left");

    // A tab that is opened from another gets a copy of its storage, as a duplicated one does.
    const [copy] = await Promise.all([guest.waitForEvent("popup"), guest.evaluate("void open(location.href)")]);
    await copy.getByLabel("Your name").waitFor();
    await copy.close();
    assert.deepEqual(await guest.evaluate("[lagroom.match.view.seat, lagroom.match.connection.unsure]"), [3, false]);

    // Each open page slows the others, and a closed one keeps its seat.
    await guest.close();
    const third = await open(`?room=${code}&start=join`);
    await until(third, (view) => view.seat === 2);
    await third.close();
    const late = await open(`?room=${code}&start=join`);
    assert.match(await problem(late), /full.*watch/);
    await press(late, "Watch");
    await late.getByLabel("Follow").selectOption({ label: "● Player 1" });
    await late.waitForFunction("Math.hypot(lagroom.stage.eye.x, lagroom.stage.eye.z - 2) < 1.6");
  });

  it("lets two tabs be two players, gives a closed tab its seat back, and tells a newcomer who played", async () => {
    const host = await open("?game=balloon&start=room");
    const link = new URL(`?room=${await codeOf(host)}&draw=off`, host.url()).href;
    const joinInTab = async (name: string) => {
      const tab = await host.context().newPage();
      await tab.goto(link);
      await tab.getByLabel("Your name").fill(name);
      await press(tab, "Join");
      await tab.getByText(`${name} (you)`).waitFor();
      return tab;
    };
    await (await joinInTab("Ada")).close();
    await host.getByText(/Waiting for ■ Ada to reconnect. Their seat is kept for (2:00|1:\d\d)/).waitFor();
    const ada = await joinInTab("Ada");
    await host.getByText("Waiting for").waitFor({ state: "hidden" });

    await press(ada, "I am ready");
    await host.getByRole("button", { name: /^Room/ }).click();
    await host.keyboard.press("Enter");
    await until(ada, (view) => view.phase === "countdown" || view.phase === "playing");
    await ada.goBack();
    await ada.getByRole("heading", { name: "Lagroom" }).waitFor();
    await host.getByText("Ada left.").waitFor();
    await ada.close();
    const result = await (await joinInTab("Cy")).getByRole("dialog").innerText();
    assert.match(result, /Cy.\(you\)[^]*Before you came, ● Player 1, ■ Ada played. No winner. Ada left./);
  });

  it("says who has stepped out of place after getting ready", async () => {
    const page = await open("?game=fire&start=room");
    await press(page, "I am ready");
    await page.keyboard.down("KeyS");
    await page.getByText("You are out of place").waitFor();
    await page.keyboard.up("KeyS");
    await press(page, "Menu");
    await press(page, "Back to my place");
    await page.getByText("You are out of place").waitFor({ state: "hidden" });
  });

  it("leaves the thing to try, the hint and the controls in view in the lobby", async () => {
    const page = await open("?game=ring&start=room");
    await page.getByRole("button", { name: "I am ready" }).waitFor();
    for (const [width, height] of [
      [375, 667],
      [800, 500],
      [1280, 720],
    ]) {
      await page.setViewportSize({ width, height });
      await frames(page, 3);
      const panel = (await page.getByRole("dialog").boundingBox())!;
      const under = ({ x, y }) => x < panel.x + panel.width && y < panel.y + panel.height;
      const ring = await onScreen(page, (await viewOf(page)).bodies[0].pose.position);
      const hint = (await page.locator(".hint").boundingBox())!;
      const scrolls = await page.locator(".panel .body").evaluate((body) => body.scrollHeight > body.clientHeight);
      assert.deepEqual([width, under(ring), ring.y < height, under(hint), scrolls], [width, false, true, false, false]);
    }
    await page.setViewportSize({ width: 375, height: 667 });
    await press(page, "Stats");
    const stats = (await page.getByRole("img", { name: /^Round trip/ }).boundingBox())!;
    assert.ok(stats.y + stats.height < 667 / 3, `Stats ends at ${stats.y + stats.height} px`);
  });

  it("fills the form's lists from the link, and makes the room that they then show", async () => {
    const page = await open("?game=race&preset=race-200&rules.laps=7");
    const shown = (label) => page.getByLabel(label).locator("option:checked").innerText();
    assert.match(await shown("Network"), /^race-200: /);
    assert.deepEqual([await shown("Laps"), await shown("Cars")], ["7", "2"]);
    await page.getByLabel("Network").selectOption({ index: 0 });
    await page.getByLabel("Cars").selectOption("3");
    await press(page, "Create a room");
    await until(page, (view) => view.laps === 7);
    const { seats, preset } = await page.evaluate<any>("lagroom.match.client.state.toJSON()");
    assert.deepEqual([seats, preset === "race-200"], [3, false]);
  });

  it("keeps a click on a panel that changes between press and release", async () => {
    const page = await open("?game=cubes&start=room");
    await page.getByRole("button", { name: "I am ready" }).hover();
    await page.mouse.down();
    await page.evaluate("lagroom.match.client.addBots()");
    await page.waitForFunction("lagroom.panels.top.buttons[0].label === 'Start'");
    await page.mouse.up();
    await until(page, (view) => view.phase !== "lobby");
  });

  it("switches the network and the netcode live, and plots the change", async () => {
    const page = await open("?game=fire&start=room&seat=2");
    await press(page, "Stats");
    await page.getByLabel("Netcode").selectOption({ index: 1 });
    await page.waitForFunction("lagroom.match.client.session.netcode.streamBodies");
    await page.getByLabel("Network").selectOption("fire-2");
    await page.getByRole("img", { name: /^Round trip \d{4} ms.*Down [1-9]\d* B\/s. Up [1-9]/ }).waitFor();
  });

  for (const game of GAME_NAMES) {
    it(`draws ${game} for a spectator in at most 100 calls and 150,000 triangles, without Rapier`, async () => {
      const page = await open(`?game=${game}&start=watch`, { viewport: { width: 320, height: 180 } });
      await until(page, (view) => view.phase === "playing");
      await frames(page);
      const { calls, triangles } = await drawCost(page);
      assert.ok(calls > 4 && calls <= 100 && triangles <= 150_000, `${calls} calls, ${triangles} triangles`);
      assert.doesNotMatch((await firstViewBytes(page)).files.join(), /rapier/);
    });
  }

  for (const [action, seat] of [
    ["Watch bots", 0],
    ["Play with bots", 1],
  ] as const) {
    it(`fetches Rapier ${seat ? "once" : "neither before nor after"} "${action}" is pressed in a game's form`, async () => {
      const page = await open("?game=fire");
      const rapier = async () => (await firstViewBytes(page)).files.some((file) => file.includes("rapier"));
      await page.getByRole("button", { name: "Play with bots" }).hover();
      await page.waitForLoadState("networkidle");
      assert.equal(await rapier(), false);
      await press(page, action);
      await until(page, (view, wanted) => view.seat === wanted, seat);
      assert.equal(await rapier(), seat !== 0);
    });
  }

  describe("under a path of someone else's server", () => {
    let server: Served;
    before(async () => (server = await serve(["test/browser/support/host.ts"])));
    after(() => server.stop());

    it("offers only what that server allows, and needs its token", async () => {
      const page = await open(server.url);
      await page.getByRole("button", { name: /^Fire/ }).click();
      await press(page, "Create a room");
      assert.match(await problem(page), /did not let you in/);
      assert.equal(await page.locator(".card").count(), 1);
      assert.equal(await page.getByText(/Network|bots/).count(), 0);
      await until(await open(`${server.url}/?game=fire&start=room#token=member`), (view) => view.seat === 1);
    });

    it("tells even a spectator that the server's bots are busy", async () => {
      const page = await open(new URL("busy/?game=cubes&start=watch", server.url).href);
      await page.getByRole("dialog", { name: "Cubes" }).getByText("bots are all busy").waitFor();
    });

    it("says that the server has gone silent, and gets back to its seat", async () => {
      const page = await open(`${server.url}/?game=fire&start=room&seat=2#token=member`);
      await page.getByRole("button", { name: "I am ready" }).waitFor();
      await server.frozen(async () => {
        await page.getByText("The server is not answering").waitFor();
        await page.getByRole("dialog", { name: "Reconnecting…" }).waitFor();
      });
      await page.getByText("Connected again").waitFor();
      await page.getByText("The server is not answering").waitFor({ state: "hidden" });
      assert.equal((await viewOf(page)).seat, 2);
    });

    it("takes a token from the server, and says so when the server is lost", async () => {
      const page = await open(`${server.url}/?game=fire&start=room`, { extraHTTPHeaders: { "x-member": "member" } });
      await until(page, (view) => view.seat === 1);
      await server.stop();
      await page.getByRole("dialog", { name: "Reconnecting…" }).getByText("Your seat is kept").waitFor();
    });
  });
});
