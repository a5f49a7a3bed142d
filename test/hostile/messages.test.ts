import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { GAME_NAMES } from "../../rooms/index.ts";
import { drive } from "../../loadtest/index.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { bomb, offence, SEED } from "./offences.ts";
import { kits, useStage } from "./support.ts";

function assertFinite(value, path) {
  if (typeof value === "number") assert.ok(Number.isFinite(value), `${path} is ${value}`);
  else if (typeof value === "object" && value)
    for (const [key, part] of Object.entries(value)) assertFinite(part, `${path}.${key}`);
}

describe(`bad messages (SEED=${SEED})`, () => {
  const stage = useStage();

  for (const game of GAME_NAMES)
    for (const netcode of ["adaptive", "reference"])
      it(`from a player and a spectator end neither a ${game} room under ${netcode} nor its bots`, async () => {
        const { time } = stage;
        const random = new Random(`${SEED} ${game} ${netcode}`);
        const player = await stage.enter(game, "create", `demo_${game}`, { netcode, seed: 1 });
        const { room } = player;
        const spectator = await stage.enter(game, "joinById", room.roomId, { spectate: true });
        // A player who also plays gets to hold things, and so reaches the checks behind those of ownership.
        drive(player, kits[game].bot(random.fork("bot")), { ready: false });
        const offend = async (durationMs) => {
          for (const endMs = time.nowMs + durationMs; time.nowMs < endMs; await time.advance(100)) {
            for (const client of [...Array(12).fill(player), spectator, spectator])
              client.sdk.connection.send(offence(random, room.state, room.motion.nowMs));
            assertFinite(spectator.frame(time.nowMs).bodies, "bodies");
          }
          stage.assertQuiet();
          assertFinite(room.state.toJSON(), "state");
        };

        await offend(1000);
        room.trials.start();
        await time.until(() => room.state.phase === "playing");
        await time.advance(2000);
        await offend(4000);
        room.trials.finish(false);
        await offend(500);

        assert.deepEqual([player.closed, spectator.closed], [undefined, undefined]);
        assert.equal(room.motion.players.length, room.state.seats);
        for (const { refusals } of [player, spectator])
          for (const reason of ["malformed", "unknown-message"])
            assert.ok(
              refusals.some((it) => it.reason === reason && it.message.length < 600),
              reason,
            );
      });

  it("that refer to themselves are refused without being unfolded", async () => {
    const { sdk, refusals } = await stage.enter("fire", "create", "fire");
    sdk.connection.send(bomb());
    await stage.time.advance(100);
    assert.deepEqual(refusals, [{ reason: "malformed", message: "A message could not be decoded." }]);
  });

  it("cannot have a room reconfigured without pause", async () => {
    const client = await stage.enter("race", "create", "demo_race", { bots: false });
    for (let delayMs = 1; delayMs <= 100; delayMs++) client.choose({ link: { delayMs } });
    await stage.time.advance(500);
    assert.match(client.refusals[0].message, /at most 10 choices a second/);
    assert.equal(client.room.settings.links[0].delayMs, 10);
  });

  it("cannot let a spectator or a second player control the room", async () => {
    const { room } = await stage.enter("fire", "create", "demo_fire", { bots: false });
    const guest = await stage.enter("fire", "joinById", room.roomId);
    const spectator = await stage.enter("fire", "joinById", room.roomId, { spectate: true });
    const before = JSON.stringify([room.settings, room.state.phase, room.motion.players.length]);
    const attempts = [
      [spectator, MESSAGE.ready, true, /spectator/],
      [spectator, MESSAGE.bots, undefined, /spectator/],
      [spectator, MESSAGE.choose, { preset: "fire-5" }, /spectator/],
      [guest, MESSAGE.choose, { preset: "fire-5" }, /Only seat 1/],
      [guest, MESSAGE.choose, { links: [500, 0, 0] }, /unknown key "links"/],
      [guest, MESSAGE.choose, { link: { trace: "ping.log" } }, /trace/],
      [guest, MESSAGE.choose, { link: { delayMs: 1e9 } }, /delayMs/],
      [guest, "configure", { preset: "fire-5" }, /no message "configure"/],
    ];
    for (const [client, type, payload, expected] of attempts) {
      client.sdk.send(type, payload);
      await stage.time.advance(600);
      assert.match(client.refusals.pop().message, expected);
    }
    assert.equal(JSON.stringify([room.settings, room.state.phase, room.motion.players.length]), before);
  });
});
