import assert from "node:assert/strict";
import { logger } from "@colyseus/core";
import { Random } from "../../core/random.ts";
import { GAME_NAMES, GAMES } from "../../rooms/index.ts";
import { lagroomRooms } from "../../index.ts";
import { drive, loadKit, VirtualTime } from "../../loadtest/index.ts";
import { MemoryClient } from "../../loadtest/virtual/client.ts";
import { defineRooms } from "../../gamekit/room/define.ts";

export const kits = Object.fromEntries(await Promise.all(GAME_NAMES.map(async (game) => [game, await loadKit(game)])));

/** The package's own bots are imported in real time, for which virtual time does not wait. */
export const withBots = (options) =>
  defineRooms({ ...options, bots: true }, GAMES, async (game, reservation, seed) => {
    const client = await kits[game].open(await new MemoryClient().consumeSeatReservation(reservation));
    drive(client, kits[game].bot(new Random(seed)));
  });

/** Runs each test of a `describe` in virtual time, and gathers the errors that rooms log. */
export function useStage(rooms = () => ({})) {
  const { error } = logger;
  const stage = {
    time: undefined,
    errors: [],
    /** A client with the server's side of its room, the refusals that it got, and how its connection was closed. */
    async enter(game, method, name, options = {}) {
      const client = await stage.time.wait(stage.time.client()[method](name, options).then(kits[game].open));
      const sdk = client.session.room;
      Object.assign(client, { sdk, refusals: [], room: stage.time.room(sdk.roomId) });
      client.session.events.on("refused", (refusal) => client.refusals.push(refusal));
      sdk.onLeave((code, reason) => (client.closed = { code, reason }));
      return client;
    },
  };
  beforeEach(async () => {
    stage.errors = [];
    logger.error = (...words) => void stage.errors.push(words);
    const demo = withBots({ prefix: "demo_", playersChoose: true });
    stage.time = await VirtualTime.start({ ...lagroomRooms(), ...demo, ...rooms() });
  });
  afterEach(async () => {
    await stage.time.stop();
    logger.error = error;
  });
  stage.assertQuiet = () => assert.deepEqual(stage.errors, []);
  return stage;
}
