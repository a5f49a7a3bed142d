import assert from "node:assert/strict";
import { defineRoom } from "@colyseus/core";
import { shadow } from "../../core/colyseus/shadow.ts";
import { impairRoom } from "../../impairment/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { LightClient } from "../../loadtest/load/light/client.ts";
import { recordTape } from "../../loadtest/load/light/record.ts";
import { planOf } from "../../loadtest/load/options.ts";
import { findGame, GAME_NAMES } from "../../rooms/index.ts";

const PLAY_S = 14;
const tapes = {};
const tapeOf = async (game) =>
  (tapes[game] ??= await recordTape(
    findGame(game),
    await planOf({ game, rampS: 0, durationS: PLAY_S - 10, links: [{ link: "wifi-home" }] }),
    0,
  ));

/** Replays a game's tape, with each seat joining 1.5 s after the one before. `meddle` is given the clients' links. */
async function replay(game, { condition = {}, meddle = async () => {} } = {}) {
  const tape = await tapeOf(game);
  const time = await VirtualTime.start({ game: defineRoom(findGame(game).room, { seed: 1, ...condition }) });
  try {
    const seen = { lost: [], ended: 0, frames: 0 };
    const links = [];
    let roomId;
    for (const [i, part] of tape.parts.entries()) {
      const client = time.client();
      const room = await time.wait(roomId ? client.joinById(roomId) : client.create("game"));
      roomId = room.roomId;
      links.push(impairRoom(room, tape.links[i], { seed: i }));
      const { original } = shadow(room, "sendBytes", (type, bytes) => (seen.frames++, original(type, bytes)));
      await time.advance(1500);
      const light = new LightClient(room, part);
      light.on("lost", (why) => seen.lost.push(why));
      light.on("ended", () => seen.ended++);
    }
    const startMs = time.nowMs;
    const over = () => seen.ended === tape.parts.length || seen.lost.length > 0;
    await meddle(time, links, over);
    await time.until(over, 200_000);
    const { state } = time.room(roomId);
    return { ...seen, state: state.toJSON(), seconds: (time.nowMs - startMs) / 1000 };
  } finally {
    await time.stop();
  }
}

describe("light clients", function () {
  this.timeout(120_000);

  for (const game of GAME_NAMES)
    it(`replay ${game} with no refusal, though they join late`, async () => {
      const { lost, state, seconds } = await replay(game);
      assert.deepEqual(lost, []);
      assert.ok(state.trial >= 1);
      assert.ok(seconds < PLAY_S + 1, `They took ${seconds} s.`);
    });

  it("keep each act after the news that it followed, when a full server reads the seats out of order", async () => {
    const calm = await replay("fire");
    const { lost, state, frames, seconds } = await replay("fire", {
      async meddle(time, links, over) {
        for (let turn = 0; !over(); turn++) {
          links.forEach((link, i) => link.set({ delayMs: (turn + i) % 3 === 0 ? 400 : 20 }));
          await time.advance(700);
        }
      },
    });
    assert.deepEqual(lost, []);
    assert.ok(
      seconds > calm.seconds && frames / seconds > (0.95 * calm.frames) / calm.seconds,
      "Those who wait stream on.",
    );
    assert.ok(calm.state.throws > 0 && calm.state.outAtMs.length > 0);
    assert.deepEqual([state.throws, state.outAtMs.length], [calm.state.throws, calm.state.outAtMs.length]);
  });

  it("say that they are lost in a room that waits for more players than the tape has", async () => {
    assert.match((await replay("race", { condition: { seats: 3 } })).lost[0], /did not happen/);
  });

  it("say that they are lost in a room with another seed", async () => {
    assert.match((await replay("fire", { condition: { seed: 2 } })).lost[0], /fire's owner/);
  });
});
