import assert from "node:assert/strict";
import type { AddressInfo } from "node:net";
import { defineServer } from "@colyseus/core";
import { ColyseusTestServer } from "@colyseus/testing";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Random } from "../../core/random.ts";
import { nominalDelays } from "../../impairment/index.ts";
import { lagroomRooms } from "../../index.ts";
import { holderIn } from "../../rooms/fire/kit.ts";
import { drive, loadKit, simulate } from "../../loadtest/index.ts";

/** The seats in whose hands one client drew the extinguisher, in turn. */
const hands = (frames) =>
  frames
    .map(holderIn)
    .filter(Boolean)
    .filter((seat, i, seats) => seat !== seats[i - 1]);

describe("fire over real sockets", () => {
  it("shows every client the hand-offs that virtual time gives, through the same links", async () => {
    let virtual;
    await simulate({
      game: "fire",
      preset: "fire-4",
      onTrial: ({ room, frames }: any) =>
        (virtual = { ...room.settings, order: [...room.state.order], hands: hands(frames[0]) }),
    });
    assert.equal(virtual.hands.length, 9);
    const kit = await loadKit("fire");
    const transport = new WebSocketTransport();
    const rooms = lagroomRooms({ playersChoose: true });
    const listening: any = defineServer({ rooms, transport, greet: false, gracefullyShutdown: false });
    await listening.listen(0, "127.0.0.1");
    listening.port = (transport.server.address() as AddressInfo).port;
    const server = new ColyseusTestServer(listening);
    try {
      const room = await server.createRoom("fire", { preset: "fire-4", seed: virtual.seed });
      const ended = new Promise<any>((resolve) => room.trials.events.on("result", resolve));
      const seats = [];
      for (const seat of [1, 2, 3]) {
        const joined = await server.connectTo(room);
        const client = await kit.open(joined);
        const frames = [];
        const over = new Promise((resolve) => {
          const onFrame = (view) => (view.phase === "results" ? resolve(view) : frames.push(view));
          drive(client, kit.bot(new Random(seat)), { onFrame });
        });
        seats.push({ sessionId: joined.sessionId, frames, over });
      }
      const [{ completed }] = await Promise.all([ended, ...seats.map(({ over }) => over)]);
      assert.deepEqual([completed, [...room.state.order], room.state.outAtMs.length], [true, virtual.order, 9]);
      seats.forEach(({ sessionId, frames }, i) => {
        // A busy machine can add a hand, when the wrong bot picks up a drop, but cannot take one away.
        assert.match(hands(frames).join(""), new RegExp(virtual.hands.join(".*")), `as seat ${i + 1} drew it`);
        // It can make frames later too, but never earlier.
        const { up, down } = room.impairment.stats(sessionId);
        const { upMs, downMs } = nominalDelays(virtual.links[i] ?? {});
        assert.ok(up.meanDelayMs >= upMs && down.meanDelayMs >= downMs, `seat ${i + 1} had less than its delay`);
      });
    } finally {
      await server.shutdown();
    }
  }).timeout(240_000);
});
