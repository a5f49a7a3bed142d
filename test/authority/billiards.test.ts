import assert from "node:assert/strict";
import { definePlugins } from "@colyseus/core";
import { rapierPhysics } from "../../client/net/index.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin } from "../../index.ts";
import { addScaled, distance, vec } from "../../schema/vector.ts";
import { reasons, TableRoom, useTable } from "../support/table.ts";

const RADIUS_M = 0.0285;
const physics = await rapierPhysics({
  boxes: [{ min: vec(-90, -1, -90), max: vec(90, 0, 90) }],
  shapes: {
    ball: { form: RADIUS_M, massKg: 0.17, restitution: 0.9, friction: 0.2, spinDamping: 8 },
    cue: { form: vec(0.6, 0.02, 0.02) },
    block: { form: vec(0.2, 0.2, 0.2) },
  },
});

class BilliardRoom extends TableRoom {
  canStrike = () => true;
  plugins = definePlugins([new ImpairmentPlugin(), new AuthorityPlugin({ canStrike: () => this.canStrike() })]);
}

/** A triangle of balls, with `gapM` between them, whose apex is at `x`. */
const rack = (x, rows, gapM = 0.001) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: row + 1 }, (_, i) =>
      addScaled(vec(x, RADIUS_M, 0), vec(row * Math.sqrt(3), 0, 2 * i - row), RADIUS_M + gapM / 2),
    ),
  ).flat();

describe("a billiard table", () => {
  const current = useTable(BilliardRoom);
  let hits, places, players;

  /** The first player holds a cue, whose tip is 10 cm from a ball at the origin. The second stands by. */
  async function play(balls, link = "3g", rivalLink = link) {
    const { table } = current;
    table.physics = physics;
    players = [await table.join(-0.6, 0, link), await table.join(0, 1, rivalLink)];
    places = [vec(0, RADIUS_M, 0), ...balls];
    hits = [];
    table.authority.on("hit", ({ id, other }) => hits.push(`${other} ${id}`));
    places.forEach((position, i) => table.authority.add(`${i}`, { kind: "ball", position }));
    Object.assign(players[0], { grip: true, hand: vec(-0.4 - RADIUS_M, RADIUS_M, 0) });
    await table.time.advance(1000);
    table.authority.add("cue", { position: players[0].hand });
    table.authority.give("cue", 1, "right");
    await table.time.advance(3000);
  }

  function stroke(speedMps, lengthM) {
    const [player] = players;
    const endM = player.hand.x + lengthM;
    player.script = () => (player.hand = { ...player.hand, x: Math.min(endM, player.hand.x + speedMps / 72) });
  }

  /** The balls that the server or any view has away from where they were put. */
  function moved() {
    const views = (i) => players.map(({ seen }) => seen.bodies[i].pose.position);
    const strays = (place, i) =>
      [current.table.authority.read(`${i}`).position, ...views(i)].some((at) => distance(at, place) > 0.001);
    return places.flatMap((place, i) => (strays(place, i) ? [i] : []));
  }

  for (const x of [0.1, 0.5, 0.54, 0.58])
    it(`has a hard shot hit a ball ${x} m away, and cut it at the true angle`, async () => {
      const { table } = current;
      await play([vec(x, RADIUS_M, RADIUS_M)], "clean");
      stroke(5, 0.11);
      await table.time.advance(500);
      const { position } = table.authority.read("1");
      const angleDeg = (Math.atan2(position.z - RADIUS_M, position.x - x) * 180) / Math.PI;
      assert.deepEqual(hits, ["cue 0", "1 0"]);
      assert.ok(Math.abs(angleDeg - 30) < 10, `it left at ${angleDeg} degrees`);
    });

  for (const allowed of [true, false])
    it(`${allowed ? "scatters" : "keeps"} the rack after a break that the room ${allowed ? "allows" : "refuses"}`, async () => {
      const { table } = current;
      await play(rack(0.4, 3), "wifi-congested", "3g");
      table.room.canStrike = () => allowed;
      stroke(4, 0.2);
      await table.time.advance(2500);
      if (allowed) assert.deepEqual([moved().length > 4, hits[0], players.flatMap(reasons)], [true, "cue 0", []]);
      else assert.deepEqual([moved(), hits], [[], []]);
    });

  for (const [how, forbid] of [
    ["refuses", ({ room }) => (room.canStrike = () => false)],
    ["has locked", ({ authority }) => places.forEach((_, i) => authority.lock(`${i}`))],
    ["allows", undefined],
  ])
    for (const speedMps of forbid ? [0.2, 3] : [0.2])
      it(`lets a cue at ${speedMps} m/s shove ${forbid ? "nothing that" : "what"} the room ${how}`, async () => {
        const { table } = current;
        await play(rack(2 * RADIUS_M, 2));
        forbid?.(table);
        await table.time.advance(500);
        stroke(speedMps, 0.25);
        await table.time.advance(2000);
        players[0].script = undefined;
        players[0].hand = vec(-0.6, 1, 0);
        await table.time.advance(2500);
        assert.deepEqual(moved(), forbid ? [] : [0, 1, 2, 3]);
      });

  it("lets a locked block fall when the one under it is pulled away", async () => {
    const { table } = current;
    await play([]);
    const [, player] = players;
    player.hand = vec(0, 0.1, 1);
    for (const i of [0, 1, 2]) table.authority.add(`block ${i}`, { kind: "block", position: vec(0, 0.1 + 0.2 * i, 1) });
    for (const i of [1, 2]) table.authority.lock(`block ${i}`);
    await table.time.advance(1000);
    player.grip = true;
    await table.time.advance(500);
    player.script = () => (player.hand = vec(Math.min(1, player.hand.x + 0.05), 0.1, 1));
    await table.time.advance(2000);
    assert.ok(table.authority.read("block 1").position.y < 0.15 && table.authority.read("block 2").position.y < 0.35);
  });

  it("tells the room of each of 30 meetings that happen at once on 2g", async () => {
    const { table } = current;
    const balls = Array.from({ length: 30 }, (_, i) => vec(1 + i / 5, RADIUS_M, 0));
    await play(balls, "2g");
    balls.forEach(({ x }, i) => table.authority.add(`top ${i + 1}`, { kind: "ball", position: vec(x, 0.3, 0.04) }));
    await table.time.advance(3000);
    balls.forEach((_, i) => table.authority.launch(`top ${i + 1}`, { velocity: vec(0, 0, 0) }));
    await table.time.until(() => balls.every((_, i) => hits.includes(`${i + 1} top ${i + 1}`)), 20_000);
  });
});
