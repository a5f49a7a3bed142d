// A contest that Lagroom's games do not have: players run for a flag, each from their own side.
import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { arrivalMs, Contests, Session } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { SharedState, SyncPlugin } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { ANSWER } from "../../schema/contest.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { vec, Vec3 } from "../../schema/vector.ts";

const State = schema({ shared: t.ref(SharedState) }, "FlagState");
class Flag extends Room {
  state = new State();
  plugins = definePlugins([new ImpairmentPlugin({ seed: 1 }), new SyncPlugin()]);
  onJoin(client, { link }) {
    this.plugins.impairment.set(client.sessionId, link);
  }
}
const [RUN_MPS, REACH_M, FRAME_MS] = [3, 0.5, 10];
const FAR = { delayMs: 200, jitterMs: 20 };
const near = (player) => player.avatar().head.position.x < 2;

describe("right of way", () => {
  let time, sync, wins, ended;
  beforeEach(async () => {
    time = await VirtualTime.start({ flag: Flag });
    [sync, wins, ended] = [undefined, [], false];
  });
  afterEach(() => time.stop());

  /** A runner who needs `runsMs[round]` to reach each flag. In round 0 they stop just short of it for `haltMs`. */
  async function join(link, runsMs, haltMs = 0) {
    const room = await time.wait(time.client().joinOrCreate("flag", { link }));
    if (!sync) {
      sync = time.room(room.roomId).plugins.sync;
      sync.on("win", ({ round, seat }) => (wins[round] = seat));
      sync.on("end", () => (ended = true));
    }
    const session = await time.wait(Session.open(room));
    const contests = new Contests(session);
    const runner = { room, shown: [], reached: [], gaveWay: [], early: [], refusals: [] };
    session.on("refused", ({ message }) => runner.refusals.push(message));
    let [ranMs, position] = [0, vec(9, 0, 0)];
    const frame = (localMs) => {
      session.begin(localMs, { head: { position, rotation: IDENTITY } });
      const [round, from] = [contests.round("flag"), position];
      if (round !== runner.shown.at(-1)) [ranMs] = [0, runner.shown.push(round)];
      const runMs = round === undefined ? 3000 : runsMs[round] - (ranMs += FRAME_MS);
      const leftMs = round === 0 && haltMs > 0 ? Math.max(runMs, Math.min(50, runMs + haltMs)) : runMs;
      position = vec(REACH_M + (RUN_MPS * leftMs) / 1000, 0, 0);
      if (leftMs <= 0 && contests.claim("flag")) runner.reached[round] = { atMs: localMs };
      else if (ranMs > FRAME_MS && position.x < 1.8)
        contests.approach("flag", arrivalMs(from, position, FRAME_MS, Vec3.ZERO, REACH_M));
      for (const { round, seat } of contests.givenWay("flag")) runner.gaveWay[round] = seat;
      for (const { round, seat } of contests.earlyVerdicts("flag"))
        runner.early[round] ??= { seat, afterMs: localMs - runner.reached[round].atMs };
      session.end();
    };
    room.onLeave(scheduler.every(FRAME_MS, frame));
    return runner;
  }

  async function play(options = {}, lastsMs = undefined) {
    await time.advance(4000);
    [wins, ended] = [[], false];
    const opensAtMs = sync.motion.nowMs + 500;
    sync.open("flag", { near, opensAtMs, closesAtMs: lastsMs && opensAtMs + lastsMs, ...options });
    await time.until(() => ended);
    await time.advance(500);
  }
  const shown = (runner) => runner.shown.map((round) => round ?? "none");

  it("tells the slower runner before they arrive, and the quicker as they do", async () => {
    const [slower, quicker] = [await join({}, [1100]), await join(FAR, [1000])];
    await play();
    assert.deepEqual([wins, slower.reached, slower.gaveWay], [[2], [], [2]]);
    assert.ok(quicker.early[0].seat === 2 && quicker.early[0].afterMs < 100, JSON.stringify(quicker.early));
  });

  it("halves the arrivals in vain among four on bad links, and gives each flag to the quickest", async () => {
    const [random, rounds, runners] = [new Random(1), 16, []];
    // No two runs are within a few frames of each other.
    const gapsMs = Array.from({ length: rounds }, () => [0, 60, 120, 180].map((ms) => [ms, random.uniform()]));
    const runsMs = gapsMs.map((gaps) => gaps.sort((a, b) => a[1] - b[1]).map(([ms]) => 800 + ms));
    for (const [i, link] of [{}, { delayMs: 50 }, { delayMs: 100, jitterMs: 30 }, FAR].entries())
      runners.push(
        await join(
          link,
          runsMs.map((runs) => runs[i]),
        ),
      );
    const inVain = [];
    for (const options of [{ near: undefined }, {}]) {
      for (const runner of runners) Object.assign(runner, { reached: [], early: [] });
      await play({ rounds, ...options });
      assert.deepEqual(
        wins,
        runsMs.map((runs) => runs.indexOf(800) + 1),
      );
      runners.forEach(({ early }, i) =>
        early.forEach(({ seat }, round) => assert.equal(seat === i + 1, wins[round] === i + 1)),
      );
      inVain.push(runners.flatMap(({ reached }) => reached).length - rounds);
    }
    assert.ok(inVain[0] > rounds && inVain[1] < inVain[0] / 2, `${inVain}`);
    assert.deepEqual(
      runners.flatMap(({ refusals }) => refusals),
      [],
    );
  });

  it("leaves the touch alone to decide on quick links", async () => {
    const [, second] = [await join({ delayMs: 10 }, [1000], 300), await join({ delayMs: 20 }, [1100])];
    await play();
    assert.deepEqual([wins, second.gaveWay], [[2], []]);
  });

  it("lapses if it is not used, and the rival is shown the flag again", async () => {
    const [rival] = [await join({}, [1200]), await join(FAR, [1000], Infinity)];
    await play();
    assert.deepEqual([wins, shown(rival), rival.refusals], [[1], [0, "none", 0, "none"], []]);
  });

  it("brings the rival back only after the round that they are in", async () => {
    const [rival] = [await join({}, [1200, 1500, 900]), await join(FAR, [1000, 2000, 9000], 4000)];
    await play({ rounds: 3 });
    assert.deepEqual([wins, shown(rival), rival.refusals], [[1, 1, 1], [0, 1, 0, 2, "none"], []]);
  });

  it("gives a lapsed round to a rival who arrived meanwhile, and moves its holder on", async () => {
    const [, holder] = [await join({}, [1000]), await join({ delayMs: 400 }, [950], 600)];
    await play();
    assert.deepEqual([wins, holder.reached, shown(holder).at(-1)], [[1], [], "none"]);
  });

  it("scores later rounds when the time runs out on one that a holder left open", async () => {
    await join({}, [1200, 1500, 9000]);
    await join(FAR, [1000], Infinity);
    await play({ rounds: Infinity }, 3000);
    assert.deepEqual(Object.entries(wins), [["1", 1]]);
  });

  for (const [name, link, options, message] of [
    ["from afar", FAR, {}, /does not earn the right of way/],
    ["in a contest without it", FAR, { near: undefined }, /gives no right of way/],
    ["on quick links", {}, { near: () => true }, /gives no right of way/],
  ]) {
    it(`is refused to a client that asks ${name}`, async () => {
      const [liar] = [await join({}, [1400]), await join(link, [1000])];
      const ask = { id: "flag", serial: 1, round: 0, reactionMs: 300, foreseen: true };
      scheduler.at(performance.now() + 4800, () => liar.room.send(ANSWER, ask));
      await play(options);
      assert.deepEqual([wins, liar.refusals.length], [[2], 1]);
      assert.match(liar.refusals[0], message);
    });
  }

  it("foresees an arrival only on a course that hits", () => {
    const from = (x, y, stepM) => arrivalMs(vec(x + stepM, y, 0), vec(x, y, 0), 10, Vec3.ZERO, 0.5);
    assert.deepEqual(
      [
        from(1.5, 0, 0.02),
        from(1.4, 0.3, 0.02),
        from(0.2, 0, 0),
        from(1, 0.6, 0.02),
        from(1, 0, -0.02),
        from(1, 0, 0),
      ].map(Math.round),
      [500, 500, 0, Infinity, Infinity, Infinity],
    );
  });
});
