import assert from "node:assert/strict";
import { impairRoom } from "../../impairment/index.ts";
import { Plain } from "./rooms.ts";
import { assertRoundTrips, inVirtualTime, open, stream, time } from "./stage.ts";

describe("impairment on the client's end", () => {
  inVirtualTime({ stock: Plain });

  it("sets, replaces and clears a link", async () => {
    const { client } = await open("stock", undefined);
    const link = impairRoom(client, "fire-2");
    await assertRoundTrips([client], [1000]);
    assert.equal(link.stats().up.meanDelayMs, 500);
    impairRoom(client, { up: { delayMs: 70 } });
    assert.throws(() => link.set({ delayMs: -1 }), /delayMs is -1/);
    await assertRoundTrips([client], [70]);
    link.clear();
    await assertRoundTrips([client], [0]);
  });

  it("keeps order, and delivers what was sent just before closing", async () => {
    const { client, server } = await open("stock", undefined);
    client.reconnection.enabled = false;
    impairRoom(client, "wifi-congested");
    const sent = await stream(2000, 5, (n) => client.send("note", n));
    await time.wait(client.leave(false));
    assert.deepEqual(server.heard, sent);
  });

  it("survives a drop by the server", async () => {
    const { client, server } = await open("stock", undefined);
    impairRoom(client, { delayMs: 200 });
    server.clients[0].ref.terminate();
    await time.wait(new Promise((resolve) => client.onReconnect(resolve)));
    await time.advance(1000);
    await assertRoundTrips([client], [400]);
  });

  it("drops unreliable messages when asked to", async () => {
    const { client, server } = await open("stock", undefined);
    impairRoom(client, { loss: { rate: 0.5 } }, { datagrams: true });
    const sent = await stream(4000, 10, (n) => client.sendUnreliable("note", n));
    assert.ok(Math.abs(server.heard.length / sent.length - 0.5) < 0.1);
  });
});
