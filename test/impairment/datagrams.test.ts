import assert from "node:assert/strict";
import { schema, t } from "@colyseus/schema";
import { impaired, Plain } from "./rooms.ts";
import { inVirtualTime, open, stream, time } from "./stage.ts";

const Input = schema({ n: t.number() }, "Input");
const Moving = schema({ x: t.number().unreliable() }, "Moving");

class Datagrams extends Plain {
  state: any = new Moving({ x: 0 });
  inputs = this.defineInput(Input);
}

describe("datagram emulation", () => {
  inVirtualTime({ datagrams: impaired(Datagrams, { datagrams: true }) });

  it("carries unreliable fields with real loss", async () => {
    const { clients, server, plugin } = await open("datagrams", "clean", { loss: { rate: 0.3 }, reorder: 0.1 });
    const seen = clients.map((room) => {
      const values = [];
      room.onStateChange((state) => values.push(state.x));
      return values;
    });
    await stream(20_000, 10, (n) => (server.state.x = n));
    await time.advance(500);
    const [all, some] = seen.map((values) => new Set(values).size);
    assert.ok(all >= 395 && some > 0.55 * all && some < 0.72 * all, `${some} of ${all}`);
    assert.deepEqual(
      seen[1],
      seen[1].toSorted((a, b) => a - b),
    );
    assert.ok(plugin.stats(clients[1].sessionId).down.dropped > 90);
  });

  it("updates a client that joins after 32,767 patches", async () => {
    const { client, server, id, plugin } = await open("datagrams", undefined);
    for (let n = 1; n <= 33_000; n++) {
      server.state.x = n;
      server.broadcastUnreliablePatch();
    }
    assert.ok(plugin.stats(id).down.frames > 33_000);
    const late = await time.wait(time.client().joinById(client.roomId));
    await time.advance(200);
    server.state.x = 5;
    await time.advance(200);
    assert.deepEqual([client.state.x, late.state.x], [5, 5]);
  });

  it("drops unreliable inputs", async () => {
    const { client, id, plugin } = await open("datagrams", { up: { loss: { rate: 0.5 } } });
    const input = client.input({ mode: "unreliable" });
    const sent = await stream(5000, 20, (n) => ((input.data.n = n), input.send()));
    assert.ok(Math.abs(plugin.stats(id).up.dropped / sent.length - 0.5) < 0.1);
  });
});
