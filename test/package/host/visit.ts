// Visits a host as its users would. It fails unless the host's own parts work and bots finish the game.
import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { loadGame } from "colyseus-lagroom/client";

const [host, game] = process.argv.slice(2) as [string, "fire" | "race"];
const get = async (path: string): Promise<Response> => {
  const response = await fetch(new URL(path, host));
  assert.equal(response.status, 200, path);
  return response;
};
const member = new Client(host);
member.auth.token = "member";

const malformed = { headers: { "x-forwarded-proto": "no scheme" } };
assert.equal((await fetch(new URL("/__healthcheck", host), malformed)).status, 400);
assert.equal(await (await get("/hello")).text(), "Hello");
await get("/monitor/");
await assert.rejects(new Client(host).joinOrCreate("chat"), /onAuth failed/);
const chat = await member.joinOrCreate("race");
const said = new Promise((resolve) => chat.onMessage("said", resolve));
chat.send("say", "hi");
assert.equal(await said, "Ada: hi");

const script = /src="\.(\/assets\/[^"]+\.js)"/.exec(await (await get("/games/vr")).text())![1];
await get(`/games/vr${script}`);
const { games } = (await (await get("/games/vr/config.json")).json()) as { games: Record<string, { room: string }> };
const { room } = games[game];

await assert.rejects(new Client(host).create(room), /onAuth failed/);
const open = await loadGame(game);
const watcher = await open(
  await member.create(room, { spectate: true, rules: game === "race" ? { laps: 1 } : undefined }),
);
while (watcher.state.phase !== "results") await new Promise((resolve) => setTimeout(resolve, 100));
console.log(JSON.stringify({ room, completed: watcher.state.completed }));
await Promise.all([watcher.leave(), chat.leave()]);
