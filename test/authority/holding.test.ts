import assert from "node:assert/strict";
import { add, distance, vec } from "../../schema/vector.ts";
import { holdBack, stall } from "../support/stall.ts";
import { LOSSY_LINK, reasons, useTable } from "../support/table.ts";

describe("a held body", () => {
  const current = useTable();
  const story = () => current.table.events.map(({ name, cause }) => cause ?? name);

  async function held(options, link) {
    const { table } = current;
    const players = [await table.join(0, 0, link), await table.join(1, 0, link)];
    await table.give(players[0], options);
    return [table, ...players];
  }

  const silences = {
    "an outage of 1 s": (table, player) => table.outage(player, 1000),
    "an outage of 8 s": (table, player) => table.outage(player, 8000),
    "a reconnect": (table, player) => table.cut(player),
  };
  for (const [name, silence] of Object.entries(silences)) {
    it(`stays in the hand on every screen through ${name}`, async () => {
      const [table, holder, other] = await held();
      silence(table, holder);
      await table.time.advance(14_000);
      assert.deepEqual([story(), holder.refusals], [["grab"], []]);
      for (const { frames } of [holder, other])
        assert.ok(frames.every((frame) => frame.holder === 1 && distance(frame.position, holder.hand) < 0.01));
    });
  }

  it("stays in the hand through two minutes of 5% loss in 200 ms bursts", async () => {
    const [table, holder, other] = await held({}, LOSSY_LINK);
    await table.time.advance(120_000);
    assert.deepEqual([story(), holder.holders, other.holders], [["grab"], [1], [1]]);
  });

  it("is shown in a silent holder's hand to someone who joins meanwhile", async () => {
    const [table, holder] = await held();
    holder.hidden = true;
    await table.time.advance(2000);
    const late = await table.join(4, 4);
    await table.time.advance(1000);
    assert.ok(distance(late.seen.position, holder.hand) < 0.01);
  });

  it("stays in the hand through a stall of the server, however long", async () => {
    const [table, holder] = await held();
    await stall(table.time, 12_000, table.puppets);
    await table.time.advance(3000);
    assert.deepEqual([story(), holder.seen.holder], [["grab"], 1]);
  });

  it("falls from the hand of a holder who leaves, and not from where it was added", async () => {
    const [table, holder, other] = await held();
    holder.hand = add(holder.hand, vec(0, 0, 0.8));
    await table.time.advance(1000);
    await table.time.wait(holder.session.room.leave());
    await table.time.advance(4000);
    assert.ok(distance(other.seen.position, { ...holder.hand, y: 0.1 }) < 0.05);
  });

  it("falls after 10 s of silence", async () => {
    const [table, holder] = await held();
    holder.hidden = true;
    await table.time.advance(9900);
    assert.equal(table.body.holder, 1);
    await table.time.advance(700);
    assert.deepEqual([story(), table.body.holder], [["grab", "silent"], 0]);
  });

  it("can be taken from a silent holder under no-taking, once its silenceMs has passed", async () => {
    const [table, holder, other] = await held({ policy: "no-taking", silenceMs: 3000 });
    table.outage(holder, 7000);
    other.hand = holder.hand;
    for (const expected of [1, 2]) {
      other.grip = false;
      await table.time.advance(1500);
      other.grip = true;
      await table.time.advance(1500);
      assert.equal(table.body.holder, expected);
    }
    await table.time.until(() => holder.seen.holder === 2, 3500);
    assert.deepEqual([reasons(other), holder.seen.holder, story()], [["held"], 2, ["grab", "grab"]]);
  });

  for (const side of ["left", "right"]) {
    it(`is thrown to and fro with the ${side} hand under loss, and nobody sees it land`, async () => {
      const { table } = current;
      const players = [await table.join(0, 0, LOSSY_LINK), await table.join(3, 0, LOSSY_LINK)];
      for (const player of players) Object.assign(player, { side, oneHanded: player.seat === 2 });
      await table.give(players[0]);
      for (let i = 0; i < 12; i++) {
        const [from, to] = i % 2 ? players.toReversed() : players;
        to.catchWithin(0.7);
        from.throwAt(add(to.feet, vec(0, 1.3, 0)));
        await table.time.until(() => from.seen.holder === to.seat, 10_000);
        await table.time.advance(1000);
        assert.equal(from.seen.hand, side);
        assert.ok(distance(from.seen.position, to.seen.position) < 0.01);
      }
      assert.equal(story().filter((name) => name === "catch").length, 12);
      assert.ok(players.every(({ lowestM, refusals }) => lowestM > 0.5 && refusals.length === 0));
    });
  }
});

describe("a contest for a body under default options", () => {
  const current = useTable();

  it("goes to the quicker player when the server stalls between the two grabs' arrivals", async () => {
    const { table } = current;
    const [slow, fast] = [await table.join(0, 0, { delayMs: 20 }), await table.join(1, 0, {})];
    slow.hand = fast.hand = vec(0.5, 1.2, 0);
    await table.put(slow.hand);
    const release = holdBack(slow.session.room.connection, "send");
    slow.grip = true;
    await table.time.advance(100);
    fast.grip = true;
    await table.time.advance(50);
    await stall(table.time, 3000, [fast]);
    release();
    await table.time.advance(3000);
    assert.deepEqual([table.body.holder, reasons(fast)], [1, ["too-late"]]);
  });

  for (const [name, link, stallMs] of [
    ["2g", "2g"],
    ["fire-3", "fire-3"],
    ["a link that stalls for 700 ms", { delayMs: 50 }, 700],
  ]) {
    it(`goes ten times in ten to the player on ${name} who is 100 ms quicker`, async () => {
      const { table } = current;
      const middle = vec(0.5, 1.2, 0);
      const [slow, fast] = [await table.join(0, 0, link), await table.join(1, 0, {})];
      slow.hand = fast.hand = middle;
      await table.put(middle);
      const winners = [];
      for (let round = 0; round < 10; round++) {
        if (stallMs) table.link(slow, { steps: [{ link: { delayMs: stallMs }, forMs: 50 }, { link }] });
        slow.grip = true;
        await table.time.advance(100);
        fast.grip = true;
        await table.time.advance(5000);
        winners.push(table.body.holder);
        table.authority.place("ball", { position: middle });
        await table.time.until(() => slow.seen.mode === "rest");
        slow.grip = fast.grip = false;
        await table.time.advance(1000);
      }
      assert.deepEqual([winners, slow.refusals], [Array(10).fill(1), []]);
    });
  }
});
