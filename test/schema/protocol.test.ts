import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Metadata } from "@colyseus/schema";
import { FireRoom } from "../../index.ts";
import { loadKit, openMatch, playTrial, VirtualTime } from "../../loadtest/index.ts";
import * as wire from "../../schema/index.ts";

const page = readFileSync("docs/protocol.md", "utf8");

function rowsOf(heading) {
  const lines = page.split(`## ${heading}\n`)[1].split("\n## ")[0].split("\n");
  const rows = lines.filter((line) => line.startsWith("|")).slice(2);
  return rows.map((row) =>
    row
      .split("|")
      .slice(1)
      .map((cell) => cell.trim().replaceAll("`", "")),
  );
}

/** A decoder that follows the page's "Frames" section, and shares nothing with ours. */
function decoderByThePage() {
  const tracks = new Map();
  return (units, width) => {
    let bits = units.map((unit) => unit.toString(2).padStart(width, "0")).join("");
    const take = (count) => parseInt(([, bits] = [bits.slice(0, count), bits.slice(count)])[0], 2);
    const u = (k) => take(2 * bits.indexOf("1") + k + 1) - 2 ** k;
    const signed = (value) => (value % 2 ? -(value + 1) / 2 : value / 2);
    const samples = [];
    while (bits.includes("1")) {
      const [seat, track, key] = [u(0), u(0), take(1)];
      let next;
      if (key) {
        const time = u(0) * 2 ** 20 + take(20);
        const last = Array.from({ length: u(0) }, () => signed(u(8)));
        next = { time, gap: 0, last, before: last, spread: last.map(() => 0) };
      } else {
        const { time, gap: lastGap, last, before, spread } = tracks.get(`${seat}/${track}`);
        const gap = take(1) ? samples.at(-1).timeMs * 4 - time : lastGap + signed(u(4));
        const ratio = lastGap > 0 && gap / lastGap <= 4 ? gap / lastGap : 0;
        const values = last.map((value, i) => {
          const residual = u(Math.max(0, spread[i].toString(2).length - 4));
          spread[i] = Math.floor((3 * spread[i]) / 4) + Math.min(residual, 2 * spread[i] + 8, 1023);
          return value + Math.round((value - before[i]) * ratio) + signed(residual);
        });
        next = { time: time + gap, gap, last: values, before: last, spread };
      }
      tracks.set(`${seat}/${track}`, next);
      samples.push({ seat, track, timeMs: next.time / 4, values: next.last });
    }
    return samples;
  };
}

describe("docs/protocol.md", () => {
  it("lists every message", () => {
    const named = Object.values(wire).filter((value) => typeof value === "string" && value.startsWith("lagroom:"));
    assert.deepEqual(
      rowsOf("Messages")
        .map(([type]) => type)
        .sort(),
      [...Object.values(wire.MESSAGE), ...named].map(String).sort(),
    );
  });

  it("gives the protocol's version", () => {
    assert.match(page, new RegExp(`This is protocol ${wire.PROTOCOL}\\.[^#]+code ${wire.WRONG_PROTOCOL},`));
  });

  it("lists every field of the shared state", () => {
    assert.deepEqual(
      rowsOf("Shared state")
        .map(([field]) => field)
        .sort(),
      Object.keys(Metadata.getFields(wire.SharedState)).sort(),
    );
  });

  it("gives each track's id and size", () => {
    for (const [id, name, size] of rowsOf("Tracks"))
      assert.deepEqual([wire[name].id, wire[name].size], [Number(id), Number(size)], name);
  });

  it("is enough to decode a whole trial's traffic", async () => {
    const kit = await loadKit("fire");
    const time = await VirtualTime.start({ fire: FireRoom });
    try {
      const match = await openMatch(time, "fire", kit, { preset: "fire-5", netcode: "reference", seed: 1 });
      const sent = new Map();
      match.room.motion.events.on("sample", ({ seat }, { timeMs, values }) => sent.set(`${seat}/${timeMs}`, values));
      const watcher = await time.wait(time.client().joinById(match.room.roomId, { spectate: true }));
      const frames = [];
      watcher.onStateChange(({ shared }) => shared.samples !== frames.at(-1) && frames.push(shared.samples));
      await playTrial(time, match, kit);
      const decode = decoderByThePage();
      const samples = frames.flatMap((frame) => decode([...Buffer.from(frame.slice(1))], 7));
      const avatars = samples.filter(({ track }) => track === 0);
      assert.ok(avatars.length > 3000 && samples.length - avatars.length > 500);
      for (const { seat, timeMs, values } of avatars) assert.deepEqual(values, sent.get(`${seat}/${timeMs}`));
    } finally {
      await time.stop();
    }
  });
});
