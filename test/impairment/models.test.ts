import assert from "node:assert/strict";
import fc from "fast-check";
import { mean, quantile, standardDeviation } from "simple-statistics";
import { Random } from "../../core/random.ts";
import { parseLink, parseTrace } from "../../impairment/index.ts";
import { Network } from "../../impairment/model/network.ts";

const RATES_HZ = [30, 1000];

/** Sends steady traffic through a link, on a clock of its own, and returns what arrived in each direction. */
function play(link, { hz = 30, seconds = 600, datagram = false, bytes = 100, seed = 1, both = false, changes = [] }) {
  const departed = [];
  const network = new Network(new Random(seed), (frame) => {
    frame.pipe.arrived(frame, frame.atMs);
    departed.push(frame);
  });
  const result = { up: [], down: [], cuts: [], sent: hz * seconds, network };
  const runTo = (endMs) => {
    while (network.nextMs <= endMs && result.cuts.length === 0) {
      const cut = network.poll(network.nextMs);
      if (cut) result.cuts.push(cut);
    }
  };
  const send = (way, id, sentMs) => {
    runTo(sentMs);
    network.send({
      way,
      id,
      pipe: network[way],
      bytes,
      datagram,
      sentMs,
      atMs: sentMs,
      held: false,
      lost: false,
    } as any);
  };
  network.set(parseLink(link), 0);
  for (let id = 0; id < result.sent; id++) {
    const sentMs = (id * 1000) / hz;
    runTo(sentMs);
    for (const change of changes) if (change.id === id) network.set(parseLink(change.link), sentMs);
    send("up", id, sentMs);
    if (both) send("down", id, sentMs + 370 / hz);
  }
  runTo(1000 * seconds + 100_000);
  for (const frame of departed.sort((a, b) => a.atMs - b.atMs)) {
    result[frame.way].push(Object.assign(frame, { delayMs: frame.atMs - frame.sentMs }));
  }
  return result;
}

const delays = (frames) => frames.map((frame) => frame.delayMs);
const ids = (frames) => frames.map((frame) => frame.id);
const count = (n) => Array.from({ length: n }, (_, i) => i);

function near(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
}

describe("link models", () => {
  for (const hz of RATES_HZ) {
    const periodMs = 1000 / hz;
    const seconds = hz === 30 ? 1800 : 120;

    describe(`at ${hz} Hz`, () => {
      it("delays each direction by its own figure", () => {
        const { up, down } = play({ delayMs: 40, down: { delayMs: 7 } }, { hz, seconds: 2, both: true });
        for (const ms of delays(up)) near(ms, 40, 1e-9);
        for (const ms of delays(down)) near(ms, 7, 1e-9);
        assert.equal(up.length + down.length, 4 * hz);
      });

      it("jitters evenly, with each frame waiting for those before it", () => {
        const { up, sent } = play({ delayMs: 50, jitterMs: 20 }, { hz, seconds: 21_000 / hz });
        // P(delay <= x) is the product, over this frame and those before, of P(its own draw <= x + its head start).
        const atMost = (x) => count(60).reduce((p, k) => p * Math.min(1, (x + k * periodMs - 30) / 40), 1);
        near(mean(delays(up)), 30 + 40 * mean(count(400).map((i) => 1 - atMost(30.05 + i / 10))), 0.3);
        assert.ok(delays(up).every((ms) => ms >= 30 && ms <= 70));
        assert.deepEqual(ids(up), count(sent));
      });

      it("holds frames in bursts", () => {
        const [holdMs, chance] = [79.5, 0.1];
        const { up } = play({ burst: { holdMs, chance } }, { hz, seconds });
        const inHold = Math.ceil(holdMs / periodMs);
        const perCycle = inHold + (1 - chance) / chance;
        near(up.filter((frame) => frame.held).length / up.length, inHold / perCycle, 0.015);
        near(mean(delays(up)), (inHold * (holdMs - ((inHold - 1) * periodMs) / 2)) / perCycle, 0.7);
      });

      it("loses datagrams at the rate asked for, in runs of the Gilbert-Elliott length", () => {
        const [rate, burstMs] = [0.2, 60.18];
        const { up, sent } = play({ loss: { rate, burstMs } }, { hz, seconds: 2 * seconds, datagram: true });
        const runs = up.filter((frame, i) => i > 0 && frame.id > up[i - 1].id + 1).length;
        const staysBad = rate + (1 - rate) * Math.exp(-periodMs / (burstMs * (1 - rate)));
        near(1 - up.length / sent, rate, 0.02);
        near((sent - up.length) / runs, 1 / (1 - staysBad), 0.1 / (1 - staysBad));
      });

      it("loses frames one by one when no burst length is given", () => {
        const { up, sent } = play({ loss: { rate: 0.1 } }, { hz, seconds: 30_000 / hz, datagram: true });
        const runs = up.filter((frame, i) => i > 0 && frame.id > up[i - 1].id + 1).length;
        near(1 - up.length / sent, 0.1, 0.006);
        near((sent - up.length) / runs, 1 / 0.9, 0.03);
      });

      it("shows a reader of the latest state the same under redundant recovery as under real drops", () => {
        const link = { delayMs: 20, loss: { rate: 0.3, burstMs: 60.18, recovery: "redundant" } };
        const reliable = play(link, { hz, seconds: 30 });
        const dropped = play(link, { hz, seconds: 30, datagram: true });
        const latest = (frames) => [...new Map(frames.map((frame) => [frame.atMs, frame.id]))];
        assert.deepEqual(latest(reliable.up).slice(0, dropped.up.length), latest(dropped.up));
        assert.deepEqual(ids(reliable.up), count(reliable.sent));
      });

      it("retries a lone TCP loss after max(frame interval, RTT/4) + RTT", () => {
        const trace = { version: 1, kind: "delay", timesMs: [0, 999.9, 1000.1], delaysMs: [0, null, 0], periodMs: 9e3 };
        const { up } = play({ delayMs: 40, trace }, { hz, seconds: 2 });
        near(up[hz].delayMs, 40 + Math.max(periodMs, 20) + 80, 1e-6);
        near(up[hz - 1].delayMs, 40, 1e-6);
      });

      it("sends no faster than the rate limit", () => {
        const bytes = 30_000 / hz;
        const under = play({ rateKbps: 480 }, { hz, seconds: 5, bytes });
        const over = play({ rateKbps: 120 }, { hz, seconds: 5, bytes });
        near(mean(delays(under.up)), (8 * bytes) / 480, 1e-6);
        near(over.up.at(-1).atMs, 10_000, 1e-3);
      });

      it("reorders and duplicates datagrams, and no other frame", () => {
        const link = { reorder: 0.1, duplicate: 0.05 };
        const { up, sent } = play(link, { hz, seconds: 30_000 / hz, datagram: true });
        near(up.length / sent, 1.05, 0.005);
        near(up.filter((frame, i) => frame.id < up[i - 1]?.id || frame.delayMs > 99).length / up.length, 0.1, 0.01);
        assert.deepEqual(ids(play(link, { hz, seconds: 3 }).up), count(3 * hz));
      });
    });
  }

  describe("TCP", () => {
    /** A trace that loses what is sent within these spans, each given by its start and end in ms. */
    const losing = (...spansMs: number[]) => {
      const timesMs = [0, ...spansMs.flatMap((ms, i) => (i % 2 ? [ms, ms + 0.01] : [ms - 0.01]))];
      const delaysMs = [0, ...spansMs.flatMap((_, i) => (i % 2 ? [null, 0] : [null]))];
      return { trace: { version: 1, kind: "delay", timesMs, delaysMs, periodMs: 60_000 } };
    };
    const delayOf = (link, id, options) => play(link, { seconds: 20, ...options }).up[id].delayMs;

    it("waits for the next frame again when the acknowledgement that showed a loss is lost", () => {
      assert.equal(delayOf({ up: losing(1000, 1001) }, 20, { hz: 20 }), 50);
      assert.equal(delayOf({ up: losing(1000, 1001), down: losing(1050, 1060) }, 20, { hz: 20 }), 100);
    });

    it("learns of a loss from a frame that comes the other way", () => {
      const link = { up: losing(1000, 1001), down: losing(1050, 1060) };
      assert.equal(delayOf(link, 20, { hz: 20, both: true }), 50 + 370 / 20);
    });

    it("holds new frames back until the time-out when the only repeat in flight is lost", () => {
      const link = { delayMs: 5, up: losing(1000, 1001, 1060, 1061) };
      near(delayOf(link, 20, { hz: 20 }), 50 + 10 + 210 + 5, 1e-6);
    });

    it("probes for a lost frame that no other follows, and then doubles its time-out with each try", () => {
      const triesMs = [100, 300, 500, 1000, 2000, 4000].map((forMs) =>
        delayOf({ up: losing(10_000, 10_000 + forMs) }, 1, { hz: 0.1 }),
      );
      assert.deepEqual(triesMs, [200, 400, 800, 1600, 3200, 6400]);
    });

    it("leaves the other direction unharmed when only one loses", () => {
      const { down } = play({ delayMs: 10, up: { loss: { rate: 0.1 } } }, { seconds: 20, both: true });
      for (const ms of delays(down)) near(ms, 10, 1e-9);
    });

    // Linux added these delays, under BBR, to messages of 100 bytes that went each way over a link with such loss.
    for (const [rate, burstMs, delayMs, hz, meanMs, p99Ms] of [
      [0.05, undefined, 0, 60, 7, 187],
      [0.1, undefined, 0, 30, 23, 468],
      [0.02, undefined, 32, 15, 6.2, 132],
      [0.05, undefined, 30, 30, 12.5, 118],
      [0.1, undefined, 15, 20, 34, 429],
      [0.15, undefined, 50, 15, 84, 634],
      [0.2, 60.18, 0, 30, 49, 920],
    ] as const) {
      it(`stalls within a third of Linux at ${100 * rate}% loss, ${delayMs} ms and ${hz} Hz`, () => {
        const link = { delayMs, loss: { rate, ...(burstMs && { burstMs }) } };
        const { up, down } = play(link, { hz, seconds: 20_000 / hz, both: true });
        const addedMs = delays([...up, ...down]).map((ms) => ms - delayMs);
        near(mean(addedMs), meanMs, meanMs / 3);
        near(quantile(addedMs, 0.99), p99Ms, p99Ms / 3);
      });
    }
  });

  for (const [preset, sdMs] of [
    ["fire-4", 17],
    ["fire-5", 24],
  ] as const) {
    it(`spreads arrivals under ${preset} as Clumsy does`, () => {
      const { up } = play(preset, { both: true });
      near(standardDeviation(up.slice(1).map((frame, i) => frame.atMs - up[i].atMs)), sdMs, 3);
    });
  }

  it("stops both directions in one hold, unless a direction has bursts of its own", () => {
    const burst = { holdMs: 100, chance: 0.05 };
    const releases = (frames) => new Set(frames.filter((frame) => frame.held).map((frame) => frame.atMs));
    const shared = play({ burst }, { seconds: 20, both: true });
    assert.deepEqual(releases(shared.up), releases(shared.down));
    const apart = play({ up: { burst } }, { seconds: 20, both: true });
    assert.ok(releases(apart.up).size > 0 && releases(apart.down).size === 0);
  });

  it("ends a hold that no frame follows, however fine the poll", () => {
    const { up } = play({ burst: { holdMs: 50, chance: 1, pollMs: 1e-320 } }, { hz: 1, seconds: 1 });
    assert.deepEqual(delays(up), [50]);
  });

  it("has the same bad periods whatever the traffic", () => {
    const arrivals = (hz) =>
      play({ loss: { rate: 0.3, burstMs: 60 } }, { hz, seconds: 20, datagram: true }).up.map((frame) => frame.sentMs);
    assert.deepEqual(
      arrivals(1000).filter((ms) => ms % 50 === 0),
      arrivals(20),
    );
  });

  it("replays half of each recorded round trip, and repeats", () => {
    const { trace } = parseTrace("time_s,rtt_ms\n0,20\n1,200\n2,\n3,\n4,20");
    const { up, sent } = play({ trace, delayMs: 5 }, { seconds: 7, datagram: true });
    assert.deepEqual(delays([15, 45, 195].map((id) => up.find((frame) => frame.id === id))), [15, 105, 105]);
    assert.equal(sent - up.length, 32);
  });

  it("delivers 1500 bytes at each of mahimahi's chances", () => {
    const { trace } = parseTrace("10\n10\n50\n100");
    const arrivals = (options) => play({ trace }, options).up.map((frame) => frame.atMs);
    assert.deepEqual(arrivals({ hz: 1000, seconds: 0.008, bytes: 1000 }), [10, 10, 10, 50, 100, 100, 110, 110]);
    assert.deepEqual(arrivals({ hz: 25, seconds: 0.2, bytes: 10 }), [10, 50, 100, 150, 200]);
  });

  it("plays a scenario's spikes and outages, and loops", () => {
    const steps = [
      { link: { delayMs: 10 }, forMs: 1000 },
      { spikeMs: 200, forMs: 1000 },
      { outage: true, forMs: 1000 },
    ];
    const sample = (loop) => {
      const { up } = play({ steps, loop }, { hz: 2, seconds: 6 });
      return delays(up.filter((frame) => frame.id % 2));
    };
    assert.deepEqual(sample(true), [10, 210, 510, 10, 210, 510]);
    assert.deepEqual(sample(false), [10, 210, 510, 10, 10, 10]);
  });

  it("ends a connection whose frames have waited past the cap", () => {
    for (const link of [{ loss: { rate: 1 } }, { rateKbps: 1 }]) {
      assert.match(play(link, { hz: 1, seconds: 30, bytes: 1000 }).cuts[0].reason, /cap of 120 s/);
    }
  });

  it("never loses, reorders or hurries a reliable frame, through any changes of link", () => {
    const ms = fc.integer({ min: 0, max: 300 });
    const share = fc.integer({ min: 0, max: 30 }).map((percent) => percent / 100);
    const some = (keys) => fc.record(keys, { requiredKeys: [] });
    const keys = {
      delayMs: ms,
      jitterMs: ms,
      burst: fc.record({ holdMs: ms, chance: share, pollMs: ms }),
      loss: fc.record({ rate: share, burstMs: fc.constantFrom(1, 60), recovery: fc.constantFrom("tcp", "redundant") }),
      rateKbps: fc.integer({ min: 20, max: 1000 }),
      reorder: share,
      duplicate: share,
    };
    const profile = some({ ...keys, up: some(keys), down: some(keys) });
    const link = fc.oneof(
      profile,
      profile.map((first) => ({
        steps: [
          { link: first, forMs: 300 },
          { outage: true, forMs: 200 },
        ],
        loop: true,
      })),
    );
    const changes = fc.array(fc.record({ id: fc.nat(149), link }), { maxLength: 5 });
    fc.assert(
      fc.property(link, changes, fc.nat(), (first: any, changes, seed) => {
        const { up, down, network } = play(first, { seconds: 5, both: true, changes, seed });
        assert.deepEqual([ids(up), ids(down)], [count(150), count(150)]);
        const leastMs = changes.length === 0 ? { ...first, ...first.up } : {};
        assert.ok(Math.min(...delays(up)) >= Math.max(0, (leastMs.delayMs ?? 0) - (leastMs.jitterMs ?? 0)) - 1e-9);
        assert.equal(network.up.stats.queuedBytes, 0);
      }),
      { numRuns: 200, seed: 1 },
    );
  });
});
