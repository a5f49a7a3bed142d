import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { readMotion } from "../../schema/shared.ts";
import { distance, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

const physics = await rapierPhysics({
  boxes: [{ min: vec(-90, -1, -90), max: vec(90, 0, 90) }],
  shapes: {
    dodgeball: { form: 0.1, massKg: 0.3, restitution: 0.6, spinDamping: 30 },
    medicine: { form: 0.1, massKg: 6, spinDamping: 30 },
    baseball: { form: 0.04, massKg: 0.15, restitution: 0.5, spinDamping: 30 },
    pellet: { form: 0.02, massKg: 0.05, spinDamping: 30 },
    crate: { form: vec(0.2, 0.2, 0.2) },
    bowl: { form: 0.1, massKg: 1.5, restitution: 0.9, spinDamping: 0.5 },
  },
});

describe("two players' moving bodies", () => {
  const current = useTable();
  let hits;
  const drawn = ({ bodies }, id) => bodies.find((body) => body.id === id).pose.position;

  /** Seats two players, who hold the bodies `a` and `b`, and an onlooker. */
  async function play(link, kinds, hands = [vec(-4, 1.2, 0), vec(4, 1.2, 0)]) {
    const { table } = current;
    table.physics = physics;
    const players = [];
    for (const { x, z } of [...hands, vec(0, 0, 30)]) players.push(await table.join(x, z, link));
    hits = [];
    table.authority.on("hit", ({ id, other }) => hits.push([id, other].sort().join("")));
    for (const [i, id] of ["a", "b"].entries()) {
      Object.assign(players[i], { grip: true, hand: hands[i] });
      table.authority.add(id, { kind: kinds[i], position: hands[i] });
      table.authority.give(id, players[i].seat, "right");
    }
    await table.time.advance(4000);
    table.forget();
    return players;
  }

  const letGo = (player, velocity) => Object.assign(player, { velocity, grip: false });

  /** Waits until both bodies rest alike for all, and returns where. */
  async function settled(players) {
    const { time, room } = current.table;
    const states = ["a", "b"].map((id) => room.state.shared.bodies.get(id));
    const places = () => states.map((state) => readMotion(state).position);
    const agrees = ({ seen }) => ["a", "b"].every((id, i) => distance(drawn(seen, id), places()[i]) === 0);
    await time.until(() => states.every(({ mode }) => mode === "rest") && players.every(agrees), 60_000);
    return places();
  }

  for (const link of ["clean", "3g"])
    it(`bounce apart once when they are thrown at each other, and alike, on ${link}`, async () => {
      const players = await play(link, ["dodgeball", "dodgeball"]);
      letGo(players[0], vec(8, 4.9, 0));
      letGo(players[1], vec(-8, 4.9, 0));
      const [a, b] = await settled(players);
      assert.deepEqual(hits, ["ab"]);
      assert.ok(a.x < -3 && b.x > 3 && b.x < 10 && Math.abs(a.x + b.x) < 1.5, `they lie at ${a.x} and ${b.x}`);
      for (const { frames, seat } of players) {
        const pastM = Math.max(...frames.map((frame) => drawn(frame, "a").x - drawn(frame, "b").x));
        assert.ok(pastM < 0, `seat ${seat} saw them ${pastM} m past each other`);
      }
    });

  for (const [kind, speedMps, deflected] of [
    ["baseball", 19, true],
    ["medicine", 8, false],
  ])
    it(`meet where a blocker sees them, so that a baseball ${deflected ? "turns" : "hardly turns"} a ${kind}`, async () => {
      const { table } = current;
      const players = await play("3g", [kind, "baseball"], [vec(-6, 1.2, 0), vec(0, 1.2, speedMps / 4)]);
      const [thrower, blocker] = players;
      thrower.throwAt(vec(0, 1.2, 0), 6 / speedMps);
      const leftS = () => -drawn(blocker.seen, "a").x / speedMps - 1 / 72;
      await table.time.until(() => leftS() < 0.26);
      blocker.throwAt(vec(0, 1.2, 0), leftS());
      const [a] = await settled(players);
      assert.deepEqual([hits, players.flatMap(reasons), Math.abs(a.z) > 3], [["ab"], [], deflected]);
    });

  it("all come to rest when both players knock one tower down", async () => {
    const { table } = current;
    const players = await play("clean", ["bowl", "bowl"], [vec(-2, 1.2, 0), vec(2.2, 1.2, 0)]);
    const placeOf = (i) => vec(0.204 * (i % 2), 0.1 + 0.2 * Math.floor(i / 4), 0.204 * (Math.floor(i / 2) % 2) - 0.1);
    const crates = Array.from({ length: 32 }, (_, i) =>
      table.authority.add(`${i}`, { kind: "crate", position: placeOf(i) }),
    );
    await table.time.advance(500);
    players[0].throwAt(vec(0, 0.3, 0), 0.4);
    players[1].throwAt(vec(0.2, 0.9, 0.1), 0.4);
    await table.time.until(() => [1, 2].every((seat) => crates.some(({ owner }) => owner === seat)));
    await table.time.until(() => crates.every(({ mode }) => mode === "rest"), 8000);
  });

  it("count no goal for a rolling ball that another player's has stopped short of it", async () => {
    const { table } = current;
    const players = await play("3g", ["bowl", "bowl"], [vec(-4, 0.11, 0), vec(0, 0.11, 2)]);
    const goals = [];
    table.authority.addZone("goal", { min: vec(0.6, 0, -0.15), max: vec(0.8, 1, 0.15) });
    table.authority.on("enter", ({ id }) => goals.push(id));
    letGo(players[0], vec(5, 0, 0));
    await table.time.until(() => drawn(players[1].seen, "a").x > -1.05);
    letGo(players[1], vec(0, 0, -8));
    await table.time.advance(3000);
    assert.deepEqual([hits, goals], [["ab"], []]);
  });
});

describe("a volley of small, fast bodies", () => {
  const current = useTable();

  it("has two that one client moves bounce off each other", async () => {
    const { table } = current;
    table.physics = physics;
    await table.join(0, -3, "clean");
    for (const x of [-2, 2]) table.authority.add(`${x}`, { kind: "baseball", position: vec(x, 2, 0) });
    await table.time.advance(2000);
    for (const x of [-2, 2]) table.authority.launch(`${x}`, { velocity: vec(-7 * x, 0, 0) });
    await table.time.advance(600);
    for (const x of [-2, 2]) assert.ok(x * table.authority.read(`${x}`).position.x > 0, `${x} went through`);
  });

  it("hits each of its targets", async () => {
    const { table } = current;
    table.physics = physics;
    await table.join(0, -3, "clean");
    const lanes = Array.from({ length: 24 }, (_, i) => i);
    const targets = lanes.map((i) => {
      table.authority.add(`pellet ${i}`, { kind: "pellet", position: vec(0, 0.021, i / 2) });
      return table.authority.add(`target ${i}`, { kind: "baseball", position: vec(3 + 0.037 * i, 0.04, i / 2) });
    });
    await table.time.advance(2000);
    for (const i of lanes) table.authority.launch(`pellet ${i}`, { velocity: vec(19, 0.8, 0) });
    await table.time.advance(1000);
    assert.deepEqual(
      lanes.filter((i) => targets[i].tenure === 1),
      [],
    );
  });
});
