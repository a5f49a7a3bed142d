// Visits a host as its users would. It fails unless the host's own parts work and bots finish a race.
import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { loadGame } from "colyseus-lagroom/client";

const host = `http://127.0.0.1:${process.argv[2]}`;
const get = async (path: string): Promise<Response> => {
  const response = await fetch(host + path);
  assert.equal(response.status, 200, path);
  return response;
};
const member = new Client(host);
member.auth.token = "member";

assert.equal(await (await get("/hello")).text(), "Hello");
await get("/monitor/");
await assert.rejects(new Client(host).joinOrCreate("chat"), /onAuth failed/);
const chat = await member.joinOrCreate("race");
const said = new Promise((resolve) => chat.onMessage("said", resolve));
chat.send("say", "hi");
assert.equal(await said, "Ada: hi");

const script = /src="\.(\/assets\/[^"]+\.js)"/.exec(await (await get("/games/vr")).text())![1];
await get(`/games/vr${script}`);
const { games } = (await (await get("/games/vr/config.json")).json()) as { games: { race: { room: string } } };

await assert.rejects(new Client(host).create(games.race.room), /onAuth failed/);
const open = await loadGame("race");
const watcher = await open(await member.create(games.race.room, { spectate: true, rules: { laps: 1 } }));
while (watcher.state.phase !== "results") await new Promise((resolve) => setTimeout(resolve, 100));
console.log(JSON.stringify({ room: games.race.room, completed: watcher.state.completed }));
await Promise.all([watcher.leave(), chat.leave()]);
