import assert from "node:assert/strict";
import fc from "fast-check";
import { Order } from "../../netcode/datagrams/order.ts";
import { MalformedError } from "../../schema/bits.ts";
import { readPacket, writePacket } from "../../schema/packet.ts";

describe("the order of two paths", () => {
  it("gives each numbered message once and in order, and no loose one before its barrier", () => {
    const index = fc.nat(99);
    const event = fc.oneof(fc.constant({}), fc.record({ copy: index }), fc.record({ loose: index }));
    fc.assert(
      fc.property(fc.array(event, { maxLength: 400, size: "max" }), (events: any[]) => {
        const [numbered, loose] = [[], []];
        const order = new Order(([kind, n]) => {
          assert.ok(kind === 0 || numbered.length >= n, `loose ${n} came after ${numbered.length}`);
          (kind === 0 ? numbered : loose).push(n);
        });
        let next = 0;
        for (const { copy, loose: n } of events)
          if (copy !== undefined) order.copy({ number: copy, message: Uint8Array.of(0, copy) });
          else if (n !== undefined) order.loose({ serial: n + 1, after: n, message: Uint8Array.of(1, n) });
          else if (next < 100) order.numbered(Uint8Array.of(0, next++));
        while (next < 100) order.numbered(Uint8Array.of(0, next++));
        assert.deepEqual(numbered, [...Array(100).keys()]);
        assert.ok(loose.every((n, i) => i === 0 || n > loose[i - 1]));
        const sent = events.flatMap((it) => it.loose ?? []);
        if (sent.length > 0) assert.equal(loose.at(-1), Math.max(...sent));
      }),
      { seed: 1 },
    );
  });

  it("goes on after its 16-bit counters have wrapped", () => {
    let delivered = 0;
    const order = new Order(() => delivered++);
    const message = Uint8Array.of(1);
    for (let n = 1; n <= 70_000; n++) {
      const loose = { serial: n, after: n, message };
      const sent = { count: n, quietMs: 0, lossy: false, read: 0, copies: [{ number: n - 1, message }], loose };
      const packet = readPacket(writePacket(124, sent).subarray(2));
      order.loose(packet.loose);
      assert.equal(delivered, 2 * n - 2);
      order.copy(packet.copies[0]);
    }
    assert.equal(delivered, 140_000);
  });

  it("reads any bytes as a packet, or calls them malformed", () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.nat(3), fc.nat(255)), { maxLength: 40, size: "max" }), (values) => {
        try {
          const { copies, loose } = readPacket(Uint8Array.from(values));
          const size = copies.reduce((sum, { message }) => sum + 6 + message.length, 5);
          assert.equal(size + (loose ? 4 + loose.message.length : 0), values.length);
        } catch (error) {
          if (!(error instanceof MalformedError)) throw error;
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
