import assert from "node:assert/strict";
import { distance, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

const LINE_X = 3;
const LINK = { delayMs: 100, jitterMs: 20 };

describe("a flight that crosses the edge of a goal", () => {
  const current = useTable();
  let entered;

  /** Seats a thrower at the origin and a player at each of `places`, with a goal line between them and the wall. */
  async function court(...places) {
    const { table } = current;
    for (const [x, z] of [[0, 0], ...places]) await table.join(x, z, LINK);
    table.authority.addZone("goal", { min: vec(LINE_X, -1, -1), max: vec(Infinity, 5, 1), goal: true });
    entered = 0;
    table.authority.on("enter", () => entered++);
    await table.give(table.puppets[0]);
    return table.puppets;
  }

  /** With no warning, the player's hand is on the ball as it passes `x`. */
  function snatchAt(player, x) {
    player.script = () => {
      const { position, mode } = player.seen;
      if (mode === "flight" && position.x > x) Object.assign(player, { hand: position, grip: true, script: undefined });
    };
  }

  async function assertNoGoal(taker) {
    const { time, puppets } = current.table;
    await time.until(() => puppets.every(({ seen }) => seen.holder === taker.seat && !seen.claim), 5000);
    assert.deepEqual([reasons(taker), entered], [[], 0]);
    const sawGoal = ({ frames }) => frames.some(({ position }) => position.x >= LINE_X);
    assert.deepEqual(
      puppets.filter(sawGoal).map(({ seat }) => seat),
      [],
    );
  }

  /** For how long a player was drawn the ball within half a metre before the line. */
  const nearLineMs = ({ frames }) =>
    (frames.filter(({ position: { x } }) => x > LINE_X - 0.5 && x < LINE_X).length * 1000) / 72;

  it("is not shown doing so, even to its catcher, if a bystander has snatched it first", async () => {
    const [thrower, bystander] = await court([2.6, 0.7], [4.5, 0], [0, -9]);
    snatchAt(bystander, 2.7);
    thrower.throwAt(vec(4.5, 1.3, 0));
    await assertNoGoal(bystander);
  });

  it("is not shown rolling over the line if a keeper has picked it up", async () => {
    const [thrower, keeper] = await court([2.8, 0.5], [0, -9]);
    snatchAt(keeper, 2.8);
    thrower.throwAt(vec(1.5, 0.1, 0), 0.25);
    await assertNoGoal(keeper);
  });

  for (const [who, hands] of [
    ["idle players", false],
    ["players with a hand in its way", true],
  ])
    it(`goes on, for everyone, past two ${who} who let it by`, async () => {
      const [thrower, ...rivals] = await court([2.9, 0.6], [2.9, -0.6]);
      if (hands) for (const rival of rivals) rival.hand = vec(2.95, 1.3, 0);
      await current.table.time.advance(500);
      thrower.throwAt(vec(LINE_X, 1.3, 0), 0.6);
      await current.table.time.until(() => entered === 1, 2000);
      for (const player of [thrower, ...rivals]) assert.ok(nearLineMs(player) < 800, `${nearLineMs(player)} ms`);
    });

  it("does not hang for a keeper whose hand goes for it, though a defender stands by", async () => {
    const [thrower, keeper] = await court([3.3, 0], [2.9, -0.8]);
    keeper.hand = vec(3.05, 1.3, 0);
    await current.table.time.advance(500);
    thrower.throwAt(keeper.hand, 0.6);
    await current.table.time.until(() => entered === 1, 2000);
    assert.ok(nearLineMs(keeper) < 115, `${nearLineMs(keeper)} ms`);
  });

  it("goes on when the defender for whom it waits has left", async () => {
    const [thrower, defender] = await court([2.6, 0.7]);
    thrower.throwAt(vec(5, 1.3, 0));
    await current.table.time.advance(300);
    void defender.session.room.leave();
    await current.table.time.until(() => entered === 1 && thrower.seen.position.x > LINE_X, 2000);
  });

  it("is not slowed for a player who cannot get to it first", async () => {
    const players = await court([2, -9]);
    players[0].throwAt(vec(5, 1.3, 0), 1);
    await current.table.time.until(() => entered === 1, 2000);
    for (const player of players) assert.ok(nearLineMs(player) < 115, `${nearLineMs(player)} ms`);
  });
});

describe("a room's goals", () => {
  const current = useTable();
  const box = { min: vec(1, 1, 1), max: vec(2, 2, 2) };

  it("are the only zones of which clients are told, until they are removed", async () => {
    const { table } = current;
    const { session } = await table.join(0, 0, LINK);
    table.authority.addZone("trap", box);
    table.authority.addZone("hoop", { ...box, goal: true });
    await table.time.advance(500);
    assert.deepEqual([...session.shared.goals.keys()], ["hoop"]);
    table.authority.removeZone("hoop");
    await table.time.until(() => session.shared.goals.size === 0, 500);
  });

  it("are at most 64, and one that is refused leaves no zone behind", async () => {
    const { table } = current;
    await table.join(0, 0, LINK);
    for (let i = 0; i < 64; i++) table.authority.addZone(`goal ${i}`, { ...box, goal: true });
    assert.throws(() => table.authority.addZone("more", { ...box, goal: true }), /at most 64 goals/);
    table.authority.addZone("more", box);
  });
});

describe("a throw that passes a still hand on its way to that player's chest", () => {
  const current = useTable();

  it("waits at the hand", async () => {
    const { table } = current;
    const [thrower, catcher] = [await table.join(0, 0, { delayMs: 40 }), await table.join(5, 0.2, { delayMs: 40 })];
    const hand = (catcher.hand = vec(5.2, 2.2, 0.18));
    await table.give(thrower, { kind: "bouncy" });
    catcher.script = () => (catcher.grip ||= distance(catcher.seen.position, hand) < 0.22);
    // It would go on to the wall, and drop back towards the player.
    thrower.throwAt(vec(5.2, 2.2, 0), 0.8);
    await table.time.until(() => thrower.seen.holder === 2, 3000);
    const farthestM = Math.max(...thrower.frames.map(({ position }) => position.x));
    assert.ok(farthestM < 5.35, `it was shown at x = ${farthestM}`);
  });
});
