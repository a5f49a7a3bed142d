import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { add, addScaled, distance, vec, ZERO } from "../../schema/vector.ts";
import { BAD_LINK, LOSSY_LINK, reasons, useTable } from "../support/table.ts";

const BALL_M = 0.02;
const physics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
  shapes: {
    ball: { form: BALL_M, massKg: 0.04, restitution: 0.6, spinDamping: 4 },
    volleyball: { form: 0.1, massKg: 0.27, restitution: 0.8 },
    upright: { form: vec(0.02, 0.2, 0.2) },
    level: { form: vec(0.3, 0.02, 0.3) },
    // The head of the club lies a metre below its origin.
    club: {
      form: [
        vec(0, 0, 0),
        ...[-0.01, 0.01].flatMap((x) => [-0.06, 0.06].flatMap((z) => [vec(x, -1, z), vec(x, -0.95, z)])),
      ],
    },
  },
});

describe("a strike", () => {
  const current = useTable();
  let hits;
  const story = () => current.table.events.map(({ name, seat }) => `${name} ${seat}`);

  /** Seats a player at each x, adds the ball, and has the first players pick up a bat of each kind in `bats`. */
  async function play({ xs, ball, bats = [], link = BAD_LINK, hz = 72, handY = 1.2 }) {
    const { table } = current;
    table.physics = physics;
    const players = [];
    for (const x of xs) players.push(await table.join(x, 0, link, hz));
    hits = [];
    table.authority.on("hit", ({ id, other, seat, speedMps }) => hits.push({ id, other, seat, speedMps }));
    table.authority.add("ball", { reachM: 0.1, ...ball });
    for (const [i, kind] of bats.entries()) {
      players[i].hand = vec(xs[i], handY, 0);
      table.authority.add(`bat${i + 1}`, { kind, position: players[i].hand });
    }
    await table.time.advance(4000);
    for (const i of bats.keys()) players[i].grip = true;
    await table.time.advance(1500);
    table.forget();
    table.events.length = 0;
    return players;
  }

  /** Moves the hand at a steady velocity for a time. */
  function move(player, velocity, forS) {
    const from = player.hand;
    let startMs;
    player.script = (nowMs) => {
      startMs ??= nowMs;
      player.hand = addScaled(from, velocity, Math.min(forS, (nowMs - startMs) / 1000));
    };
  }

  const gaps = ({ frames }, axis) =>
    frames.map(({ position, bodies }) => position[axis] - bodies[1].pose.position[axis]);
  const agree = (players) => {
    const { position } = readMotion(current.table.body);
    for (const { seen } of players) assert.ok(distance(seen.position, position) < 0.001);
  };

  for (const [name, link, hz] of [
    ["a slow link", BAD_LINK, 72],
    ["a lossy link, at 30 frames a second", LOSSY_LINK, 30],
  ]) {
    it(`launches a resting ball at once for the striker, and never behind the bat for a watcher, on ${name}`, async () => {
      const { table } = current;
      const ball = { position: vec(0.6, 1.2, 0), maxSpeedMps: 40 };
      const players = await play({ xs: [0, -1], ball, bats: ["upright"], link, hz });
      move(players[0], vec(8, 0, 0), 0.12);
      await table.time.advance(1500);
      assert.deepEqual(
        hits.map(({ speedMps, ...hit }) => [hit, Math.round(speedMps)]),
        [[{ id: "ball", other: "bat1", seat: 1 }, 8]],
      );
      const [a, b] = players[0].frames.filter(({ mode }) => mode === "flight");
      assert.ok(Math.abs((b.position.x - a.position.x) * hz - 1.6 * 8) < 0.5);
      for (const player of players) assert.ok(Math.min(...gaps(player, "x")) > 0, `seat ${player.seat}`);
      assert.deepEqual(players.flatMap(reasons), []);
    });
  }

  it("putts a ball along the floor, counts one stroke though the club follows through, and rests alike for all", async () => {
    const { table } = current;
    const players = await play({ xs: [0, 3], ball: { position: vec(0.15, BALL_M, 0) }, bats: ["club"], handY: 1.005 });
    move(players[0], vec(0.8, 0, 0), 0.5);
    await table.time.until(() => story().includes("rest 1"), 20_000);
    await table.time.advance(2000);
    assert.equal(hits.length, 1);
    assert.ok(table.body.x > 0.6);
    for (const { frames } of players) assert.ok(frames.every(({ position }) => Math.abs(position.y - BALL_M) < 0.015));
    assert.deepEqual(players.flatMap(reasons), []);
    agree(players);
  });

  it("bounces a ball on a level paddle until it lies there, and then carries it", async () => {
    const { table } = current;
    const players = await play({ xs: [0, 0.5], ball: { position: vec(0.5, 1.2, 0) }, bats: ["level"] });
    const [carrier, dropper] = players;
    dropper.grip = true;
    await table.time.advance(1000);
    move(dropper, vec(-0.5, 0.4, 0), 1);
    await table.time.advance(1500);
    table.forget();
    dropper.grip = false;
    await table.time.advance(5000);
    assert.ok(hits.length >= 2 && hits.length <= 4, `${hits.length} hits`);
    move(carrier, vec(0, 0.4, 0), 1);
    await table.time.advance(3000);
    move(carrier, vec(0, -0.3, 0), 1);
    await table.time.advance(3000);
    for (const player of players) {
      assert.ok(Math.min(...gaps(player, "y")) > 0.01, `seat ${player.seat}`);
      assert.ok(Math.abs(gaps(player, "y").at(-1) - 0.03) < 0.005);
    }
    assert.deepEqual(players.flatMap(reasons), []);
  });

  for (const bareHands of [true, false]) {
    it(`${bareHands ? "returns" : "ignores"} a volleyball that meets an open hand, with bareHands ${bareHands}`, async () => {
      const { table } = current;
      const ball = { kind: "volleyball", position: vec(-4, 1.2, 0), reachM: 0.2, bareHands };
      const [receiver, server] = await play({ xs: [0, -4], ball: { ...ball, position: vec(-4, 1.2, 0.18) } });
      server.grip = true;
      await table.time.advance(1000);
      receiver.hand = vec(-0.4, 1.2, 0.18);
      await table.time.advance(500);
      server.throwAt(vec(-0.4, 1.2, 0));
      await table.time.advance(3000);
      assert.deepEqual(
        hits.map(({ other, seat }) => [other, seat]),
        bareHands ? [[undefined, 1]] : [],
      );
      for (const { seen } of [receiver, server]) assert.equal(seen.position.x < -1, bareHands);
      await table.time.advance(1000);
      assert.deepEqual(story(), ["grab 2", "release 2", `drop ${bareHands ? 1 : 2}`]);
    });
  }

  for (const [policy, winner] of [
    ["earliest", "the slow batter"],
    ["last-request", "the slow batter"],
    ["no-taking", "the quick catcher"],
  ]) {
    const batterFirst = winner === "the slow batter";
    it(`gives a throw to ${winner} under ${policy}, when the bat is ${batterFirst ? "before" : "behind"} the catcher`, async () => {
      const { table } = current;
      const ball = { position: vec(-4, 1.2, 0), policy, reachM: 0.25 };
      const players = await play({
        xs: [0, batterFirst ? 0.8 : -0.8, -4],
        ball,
        bats: ["upright"],
        link: { delayMs: 10 },
      });
      const [batter, catcher, thrower] = players;
      table.link(batter, BAD_LINK);
      thrower.grip = true;
      await table.time.advance(4000);
      catcher.catchWithin(0.5);
      thrower.throwAt(batter.hand, 0.5);
      await table.time.advance(4000);
      assert.deepEqual([hits.length, table.body.holder], batterFirst ? [1, 0] : [0, 2]);
      for (const { seen } of players) assert.equal(seen.holder, table.body.holder);
    });
  }

  it("is undone if the room refuses it", async () => {
    const { table } = current;
    const players = await play({ xs: [0, 3], ball: { position: vec(0.5, 1.2, 0) }, bats: ["upright"] });
    table.room.canGrab = () => false;
    move(players[0], vec(8, 0, 0), 0.15);
    await table.time.advance(2500);
    assert.deepEqual([hits, reasons(players[0]), table.body.mode], [[], ["not-allowed"], "rest"]);
    agree(players);
  });

  it("does not sweep the bat across a teleport", async () => {
    const { table } = current;
    const [player] = await play({ xs: [0], ball: { position: vec(0.4, 1.2, 0) }, bats: ["upright"] });
    [player.feet, player.hand] = [player.feet, player.hand].map((point) => add(point, vec(0.8, 0, 0)));
    await table.time.advance(1500);
    assert.deepEqual([hits, table.body.x], [[], Math.fround(0.4)]);
  });

  for (const [reason, what, from, change] of [
    ["not-owner", "with another player's bat", 1, {}],
    ["not-allowed", "with a bare hand", 1, { other: undefined }],
    ["out-of-reach", "where the ball is not", 0, { position: vec(-0.5, 1.2, 0) }],
    ["out-of-reach", "of a ball that is far from the hand", 0, { ball: vec(5, 1.2, 0) }],
    ["too-fast", "above the ball's top speed", 0, { velocity: vec(30, 0, 0) }],
  ]) {
    it(`is refused ${what}`, async () => {
      const { table } = current;
      const { ball = vec(0.5, 1.2, 0), position = ball, velocity = vec(3, 0, 0), ...fields } = change;
      const players = await play({ xs: [0, 0.5], ball: { position: ball }, bats: ["upright"] });
      const { tenure } = table.body;
      const motion = { position, rotation: IDENTITY, velocity, spin: ZERO };
      const facts = { hand: "right", other: "bat1", flightS: -1, landed: false, speedMps: 2, agoMs: 0, streamed: true };
      const act = { type: "strike", body: "ball", act: 9, tenure, motion, ...facts, ...fields };
      players[from].session.outbox.post([], [], [act]);
      await table.time.advance(1500);
      assert.deepEqual([reasons(players[from]), hits, table.body.tenure], [[reason], [], tenure]);
    });
  }
});
