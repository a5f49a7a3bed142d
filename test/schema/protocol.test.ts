import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { Metadata } from "@colyseus/schema";
import { Session } from "../../client/net/index.ts";
import { FireRoom } from "../../index.ts";
import { loadKit, openMatch, playTrial, VirtualTime } from "../../loadtest/index.ts";
import { GAMES } from "../../rooms/index.ts";

/** All that the wire's files and the games' states export, public or not. */
const files = [
  ...readdirSync("schema").map((file) => `schema/${file}`),
  ...GAMES.map(({ name }) => `rooms/${name}/state.ts`),
];
const wire = Object.assign({}, ...(await Promise.all(files.map((file) => import(`../../${file}`)))));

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

/** A decoder that follows the page's "Frames" section for the first tier, and shares nothing with ours. */
function decoderByThePage() {
  const frames = new Map();
  return (bytes) => {
    let bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).join("");
    const take = (count) => parseInt("0" + ([, bits] = [bits.slice(0, count), bits.slice(count)])[0], 2);
    const u = (k) => take(2 * bits.indexOf("1") + k + 1) - 2 ** k;
    const signed = (value) => (value % 2 ? -(value + 1) / 2 : value / 2);
    const samples = [];
    const number = take(16);
    frames.set(number, samples);
    take(16);
    for (let seat = 0; bits; take(bits.length % 8)) {
      const [newSeat, , back] = [take(1), take(2), take(5)];
      if (newSeat) seat = take(8);
      const track = u(0);
      const base = back < 31 && frames.get(number - back).findLast((it) => it.seat === seat && it.track === track);
      const time = base ? 4 * base.timeMs + u(9) : u(0) * 2 ** 20 + take(20);
      const values = base ? [...base.values] : Array(u(0)).fill(0);
      for (let at = 0; at < values.length;) {
        const end = Math.min(values.length, at + (track === 0 && at === 18 ? 2 : 3));
        const width = take(4);
        while (at < end) values[at++] += signed(take(width === 15 ? 27 : width));
      }
      samples.push({ seat, track, timeMs: time / 4, values, key: !base });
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
      watcher.onMessage(wire.MESSAGE.samples, (frame) => frames.push(frame.slice()));
      await time.wait(Session.open(watcher));
      await playTrial(time, match, kit);
      const decode = decoderByThePage();
      const samples = frames.flatMap((frame) => decode(frame));
      const avatars = samples.filter(({ track }) => track === 0);
      assert.ok(avatars.length > 3000 && samples.length - avatars.length > 500);
      assert.ok(avatars.some(({ key }) => key) && avatars.filter(({ key }) => key).length < 100);
      for (const { seat, timeMs, values } of avatars) assert.deepEqual(values, sent.get(`${seat}/${timeMs}`));
    } finally {
      await time.stop();
    }
  });
});
