// A game that is in no list of ours, and is made only of what the package exports.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { defineRoom } from "@colyseus/core";
import { z } from "zod";
import { GameClient, loadGame } from "../../client/net/index.ts";
import { defineGame, fillSeat, FireRoom, GameRoom, lagroomRooms } from "../../index.ts";
import { loadKit, simulate, VirtualTime } from "../../loadtest/index.ts";
import { GameState } from "../../schema/index.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import { cutParts } from "../../scripts/game-parts.ts";

/** The trial is done once both players stand. */
class StandRoom extends GameRoom {
  constructor() {
    const netcodes = { adaptive: { scheme: "playout" }, reference: { scheme: "skipping" } };
    const seats = { min: 2, max: 2, usual: 2 };
    super({ seats, netcodes, rules: z.strictObject({}), limitS: 5 }, new GameState());
  }
  setUpRoom() {}
  setUpTrial() {}
  stepTrial() {
    if (this.trialFields().standing === 2) this.trials.finish(true);
  }
  trialFields() {
    return { standing: this.motion.players.filter((player) => player.avatar()?.head.position.y > 1.5).length };
  }
}

class StandClient extends GameClient {
  play = (_input, view) => view;
}

const at = (y) => ({ position: vec(0, y, 0), rotation: IDENTITY });
const act = ({ elapsedS }) => ({ head: at(elapsedS > 1 ? 1.7 : 1), left: { pose: at(1) }, right: { pose: at(1) } });
const PARTS = {
  name: "stand",
  title: "Stand",
  sentence: "Stand up together.",
  room: StandRoom,
  client: async () => ({ default: async () => (session) => new StandClient(session) }),
};
const stand = defineGame({
  ...PARTS,
  bot: async () => ({ default: { bot: () => ({ act }), measure: ({ result }) => result.fields } }),
  scene: () => assert.fail("A server loaded a scene."),
});
const botless = defineGame({ ...PARTS, name: "botless", room: class extends StandRoom {} });

describe("a game of one's own", () => {
  let time;
  afterEach(async () => {
    await time?.stop();
    time = undefined;
  });

  it("is simulated from its definition", async () => {
    const { game, trials } = await simulate({ game: stand, preset: "satellite" });
    assert.deepEqual([game, trials[0].completed, trials[0].standing], ["stand", true, 2]);
  });

  it("is mounted beside ours, and gets bots if it has one, also in a subclass under another name", async () => {
    const rooms = lagroomRooms({ games: ["fire", stand, botless], prefix: "my_", bots: true });
    assert.deepEqual(Object.keys(rooms), ["my_fire", "my_stand", "my_botless"]);
    const open = await loadGame(stand);
    time = await VirtualTime.start({ ...rooms, gym: defineRoom(class extends StandRoom {}, { fillSeat }) });
    const enter = (name) => time.wait(time.client().create(name).then(open));
    for (const name of ["my_stand", "gym"]) {
      const { session } = await enter(name);
      await time.until(() => session.players.some(({ bot }) => bot), 10_000);
    }
    assert.equal((await enter("my_botless")).state.bots, false);
  });

  it("gets its bots at the same virtual time, however long they take to load", async () => {
    const arrivalMs = async (loadMs) => {
      const slowly = (load) => () => sleep(loadMs).then(load);
      const parts = { room: class extends StandRoom {}, bot: slowly(stand.bot), client: slowly(stand.client) };
      const slow = defineGame({ ...PARTS, ...parts });
      await time?.stop();
      time = await VirtualTime.start(lagroomRooms({ games: [slow], bots: true }));
      const room = time.room((await time.wait(time.client().create("stand"))).roomId);
      await time.until(() => room.motion.players.length === 2);
      return time.nowMs;
    };
    assert.equal(await arrivalMs(300), await arrivalMs(0));
  });

  it("has its mistakes named", async () => {
    const mistakes = [
      [() => defineGame({ ...PARTS, name: "My game" }), /name is "My game"/],
      [() => defineGame({ ...PARTS, room: class {} }), /room.*subclass of GameRoom/],
      [() => defineGame({ ...PARTS, client: "./client.ts" }), /client.*import/],
      [() => defineGame({ ...PARTS, bots: PARTS.client }), /bots/],
      [() => defineGame({ ...PARTS, presets: ["satelite"] }), /"satelite"/],
      [() => defineGame({ ...PARTS, room: FireRoom }), /room of fire.*subclass/],
      [() => lagroomRooms({ games: [StandRoom] }), /game/],
      [() => lagroomRooms({ games: [{ name: "stand" }] }), /defineGame/],
      [() => lagroomRooms({ games: ["fire", { ...stand, name: "fire" }] }), /two games are named fire/],
    ];
    for (const [make, message] of mistakes) assert.throws(make, { name: "LagroomError", message });
    await assert.rejects(loadKit(botless), /botless has no bot/);
  });
});

describe("a definition in the package's entry for clients", () => {
  const forPage = (code) =>
    cutParts(code, "game.ts", (part) => ["name", "title", "client"].includes(part), true).replace(/\s+/g, " ");

  it("loses the server's parts, and the imports that only they used", () => {
    const code = `import { defineGame } from "colyseus-lagroom"; import { title } from "./words.ts"; import { room } from "./room.ts";
      export default defineGame({ name: "größe", title, room, client: () => import("./c.ts"), bot: () => import("./b.ts") });`;
    const left = ` import { title } from "./words.ts"; export default ({ name: "größe", title, client: () => import("./c.ts"), });`;
    assert.equal(forPage(code), left);
  });

  it("is refused if its parts cannot be told apart", () => {
    assert.throws(() => forPage("export default defineGame({ ...parts });"), /game\.ts.*no spread/);
  });
});
