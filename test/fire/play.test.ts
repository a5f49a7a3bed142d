import assert from "node:assert/strict";
import { FireRoom } from "../../index.ts";
import { drive, loadKit, openMatch, playTrial, simulate, VirtualTime } from "../../loadtest/index.ts";
import { Random } from "../../core/random.ts";
import { DOUSED } from "../../rooms/fire/state.ts";
import { vec } from "../../schema/vector.ts";

const kit = await loadKit("fire");

describe("three bots playing fire", () => {
  /** Our netcode's trials under a preset. Several tests look at them, and they are played once. */
  const played = {};
  const play = async (preset) => {
    const trials = ["fire-1", "fire-2"].includes(preset) ? 5 : 1;
    return (played[preset] ??= (await simulate({ game: "fire", preset, seating: "dedicated", trials })).trials);
  };

  for (const preset of ["fire-1", "fire-2", "fire-3", "fire-4", "fire-5"]) {
    it(`finish under ${preset} with both netcodes, and only reference shows ghost drops`, async () => {
      const [reference] = (await simulate({ game: "fire", preset, netcode: "reference" })).trials;
      const [adaptive] = await play(preset);
      assert.deepEqual(
        [reference.completed, reference.throws, adaptive.completed, adaptive.throws],
        [true, 8, true, 8],
      );
      assert.ok(adaptive.ghostDrops === 0 && adaptive.maxJumpM < 0.15);
      if (preset !== "fire-1") assert.ok(reference.ghostDrops > 0 && reference.maxJumpM > 1);
    });
  }

  it("drop on a slow link the throws that they drop on a clean one, with no ghost drop", async () => {
    const total = (trials, field) => trials.reduce((sum, trial) => sum + trial[field], 0);
    const [clean, slow] = [await play("fire-1"), await play("fire-2")];
    assert.ok(total(clean, "drops") >= 3);
    assert.ok(Math.abs(total(slow, "drops") - total(clean, "drops")) <= 1, `${total(slow, "drops")} drops`);
    assert.equal(total(slow, "ghostDrops"), 0);
  });

  it("give the same result for the same seed, and another for another", async () => {
    const run = (seed) => simulate({ game: "fire", preset: "fire-5", seed });
    const first = await run(7);
    assert.deepEqual(await run(7), first);
    assert.notDeepEqual(await run(8), first);
  });
});

describe("FireRoom", () => {
  let time;
  beforeEach(async () => (time = await VirtualTime.start({ fire: FireRoom })));
  afterEach(() => time.stop());
  const open = (condition) => openMatch(time, "fire", kit, { seed: 1, preset: "fire-4", ...condition });

  for (const netcode of ["reference", "adaptive"]) {
    it(`keeps each client within 950 B/s up and 2100 B/s down under ${netcode}`, async () => {
      const match = await open({ netcode, seating: "dedicated" });
      const links = match.clients.map(
        ({ session }) =>
          () =>
            structuredClone(match.room.impairment.stats(session.room.sessionId)),
      );
      const [before, fromMs] = [links.map((read) => read()), time.nowMs];
      await playTrial(time, match, kit);
      links.forEach((read, i) => {
        const perSecond = (way, framing) => {
          const [now, then] = [read()[way], before[i][way]];
          return ((now.bytes - then.bytes + framing * (now.frames - then.frames)) * 1000) / (time.nowMs - fromMs);
        };
        assert.ok(perSecond("up", 6) > 300 && perSecond("up", 6) <= 950, `${perSecond("up", 6)} up`);
        assert.ok(perSecond("down", 2) > 300 && perSecond("down", 2) <= 2100, `${perSecond("down", 2)} down`);
      });
    });
  }

  it("seats the links as the paper did, or all three alike", async () => {
    const { room } = await open({ preset: "fire-2" });
    const trips = async () => (
      await time.advance(6000),
      room.motion.players.map(({ rttMs }) => Math.round(rttMs / 100) * 100)
    );
    assert.deepEqual(await trips(), [0, 1000, 1000]);
    room.configure({ seating: "dedicated" });
    assert.deepEqual(await trips(), [1000, 1000, 1000]);
  });

  it("agrees with the players on the result, shows it to a spectator, and plays a rematch in a new order", async () => {
    const match = await open();
    const spectator = await time.wait(time.client().joinById(match.room.roomId, { spectate: true }).then(kit.open));
    const first = await playTrial(time, match, kit);
    const order = [...match.room.state.order];
    const { throws, drops } = kit.measure(first);
    assert.deepEqual(first.result.fields, { throws, drops, trackingDrops: 0 });
    const last = first.frames[0].find(({ firesOut }) => firesOut === 9) ?? first.frames[0].at(-1);
    assert.ok(Math.abs(last.elapsedS - first.result.completionS) < 0.15);
    const view = spectator.frame(time.nowMs);
    assert.deepEqual([view.seat, view.avatars.length, view.firesOut, view.result.completed], [0, 3, 9, true]);
    const second = await playTrial(time, match, kit);
    assert.deepEqual([second.result.trial, second.result.completed], [2, true]);
    assert.notDeepEqual([...match.room.state.order], order);
  });

  it("believes a douse that a stall of the server held up, together with the grab before it", async () => {
    const { room, clients } = await open({ preset: "fire-1" });
    const refusals = [];
    let firesOut = 0;
    clients.forEach((client, i) =>
      drive(client, kit.bot(new Random(i)), { onFrame: (view) => (firesOut = Math.max(firesOut, view.firesOut)) }),
    );
    const { session } = clients[0];
    session.on("refused", ({ message }) => refusals.push(message));
    await time.until(() => room.trials.running);
    const { connection } = session.room;
    const [send, backlog, fromMs] = [connection.send.bind(connection), [], time.nowMs];
    connection.send = (data) => backlog.push(data.slice());
    await time.until(() => firesOut === 1);
    // The server stalled, so it blames no link, and it gets to this client's backlog late.
    room.motion.player(1).link.excuse(time.nowMs - fromMs, room.motion.nowMs);
    connection.send = send;
    for (const data of backlog) send(data);
    await time.advance(1000);
    assert.deepEqual([refusals, room.state.outAtMs.length], [[], 1]);
  });

  it("shows the holder a fire going out before the server knows", async () => {
    const { frames, room } = await playTrial(time, await open({ preset: "fire-3", seating: "dedicated" }), kit);
    const shownMs = (seat) => frames[seat - 1].find(({ firesOut }) => firesOut === 1).nowMs;
    assert.equal(shownMs(1), room.state.outAtMs[0]);
    assert.ok(shownMs(2) - shownMs(1) > 2000);
  });

  it("does not start until everyone stands on their circle", async () => {
    const { room, clients } = await open();
    let away = true;
    clients.forEach((client, i) => {
      const bot = kit.bot(new Random(i));
      const act = (view) => {
        const input = bot.act(view);
        return i === 2 && away ? { ...input, head: { ...input.head, position: vec(0, 1.6, 0) } } : input;
      };
      drive(client, { act });
    });
    await time.advance(8000);
    assert.deepEqual([room.state.phase, room.motion.players.every(({ state }) => state.ready)], ["lobby", true]);
    away = false;
    await time.until(() => room.state.phase === "countdown", 2000);
  });

  it("refuses a fire that was not sprayed, or not by its owner", async () => {
    const { room, clients } = await open();
    const refusals = [];
    room.trials.start();
    await time.until(() => room.state.phase === "playing");
    for (const { session } of clients) {
      session.events.on("refused", ({ reason }) => refusals.push(reason));
      session.room.send(DOUSED, 0);
    }
    await time.advance(2000);
    assert.deepEqual([refusals, room.state.outAtMs.length], [["implausible", "implausible", "implausible"], 0]);
  });
});
