import assert from "node:assert/strict";
import { defineServer } from "@colyseus/core";
import { boot } from "@colyseus/testing";
import { Random } from "../../core/random.ts";
import { lagroomRooms } from "../../index.ts";
import { drive, loadKit, simulate } from "../../loadtest/index.ts";

describe("fire over real sockets", () => {
  it("is finished by three bots, with the outcome that virtual time gives", async () => {
    const virtual = (await simulate({ game: "fire", preset: "fire-4" })).trials[0];
    const kit = await loadKit("fire");
    const server = await boot(
      defineServer({ rooms: lagroomRooms({ playersChoose: true }), greet: false, gracefullyShutdown: false }),
    );
    try {
      const room = await server.createRoom("fire", { preset: "fire-4", seed: 1 });
      const ended = new Promise((resolve) => room.trials.events.on("result", resolve));
      for (const seat of [1, 2, 3]) drive(await kit.open(await server.connectTo(room)), kit.bot(new Random(seat)));
      const { completed, fields } = await ended;
      assert.deepEqual([completed, room.state.outAtMs.length], [virtual.completed, 9]);
      // A busy machine can add a throw, when the wrong bot picks up a drop.
      assert.ok(fields.throws >= 8 && virtual.throws === 8, `${fields.throws} and ${virtual.throws} throws`);
    } finally {
      await server.shutdown();
    }
  }).timeout(240_000);
});
