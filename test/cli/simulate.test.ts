import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { simulate } from "../../loadtest/index.ts";
import { lagroom } from "../support/cli.ts";

describe("lagroom simulate", () => {
  it("prints one JSON value, and writes what each client drew, with the paper's ghost drop", async () => {
    const folder = mkdtempSync(join(tmpdir(), "lagroom-"));
    const file = join(folder, "views.csv");
    const { stdout } = await lagroom(
      "simulate",
      "fire",
      "--netcode",
      "reference",
      "--preset",
      "fire-2",
      "--views",
      file,
      "--json",
    );
    const text = readFileSync(file, "utf8");
    rmSync(folder, { recursive: true });
    const { game, netcode, trials } = JSON.parse(stdout);
    assert.deepEqual(
      [game, netcode, Object.keys(trials[0])],
      [
        "fire",
        "reference",
        ["completed", "completionS", "throws", "drops", "trackingDrops", "ghostDrops", "maxJumpM", "seatDrops"],
      ],
    );
    assert.ok(text.startsWith("trial,viewer,tMs,body,x,y,z,holder\n"));
    const rows = parse(text, { columns: true, cast: true }).filter(({ viewer }) => viewer === 1);
    assert.ok(Math.abs(rows.length / 72 - trials[0].completionS) < 1.5);
    const jumpsFromFloor = rows.filter((row, i) => row.holder !== "" && rows[i - 1]?.y < 0.26).length;
    assert.ok(trials[0].ghostDrops > 0 && jumpsFromFloor > trials[0].drops);
  });

  it("takes a link for each seat, and prints a table", async () => {
    const { stdout } = await lagroom(
      "simulate",
      "fire",
      "--link",
      "40",
      "--link",
      "lte",
      "--link",
      '{"delayMs":90,"jitterMs":20}',
    );
    assert.match(stdout, /simulated players[^]*ghostDrops[^]*yes/);
  });

  it("gives a single link to every seat", async () => {
    const seated = async (options) => {
      let links;
      const onMatch = ({ room }) => {
        links = room.settings.links;
        throw new Error("Seated");
      };
      await assert.rejects(simulate({ ...options, links: [{ delayMs: 40 }], onMatch }), /Seated/);
      return links.map(({ delayMs }) => delayMs);
    };
    assert.deepEqual(await seated({ game: "fire" }), [40, 40, 40]);
    assert.deepEqual(await seated({ game: "balloon" }), [40]);
    assert.deepEqual(await seated({ game: "balloon", seats: 2 }), [40, 40]);
  });

  const mistakes = [
    [["chess"], /Unknown game "chess". Choose from: fire/],
    [["fire", "--preset", "fire-6"], /Unknown preset "fire-6".*fire-5/],
    [["fire", "--link", "40", "--link", "40"], /3 seats and needs a link for each/],
    [["fire", "--link", "0", "--link", '{"loss":{"rate":1}}', "--link", "0"], /Seat 2 could not join. A link lets too/],
    [["fire", "--views", ""], /--views.*must be a file's path/],
    [["fire", "--trials", "0"], /trials is 0/],
    [["fire", "--views", "no/such/folder.csv"], /no such file or directory.*no\/such/],
  ];
  for (const [args, message] of mistakes) {
    it(`says what is wrong with ${args.join(" ")}`, async () => {
      const { code, stdout, stderr } = await lagroom("simulate", ...args, "--json");
      assert.deepEqual([code, stdout], [1, ""]);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /\n\s+at /);
    });
  }
});
