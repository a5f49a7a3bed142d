import assert from "node:assert/strict";
import {
  LagroomError,
  nominalDelays,
  parseLink,
  parsePlayerLink,
  presetNamed,
  presets,
} from "../../impairment/index.ts";

const TRACE = { version: 1, kind: "delay", timesMs: [0, 10, 20], delaysMs: [5, 9, 100], periodMs: 30 };

describe("links", () => {
  const bad: [unknown, RegExp][] = [
    [{ loss: { rate: 30 } }, /loss\.rate is 30 \(give a number from 0 to 1, where 0\.3 is 30%\)/],
    [{ down: { delayMs: -5 } }, /down\.delayMs is -5/],
    [{ delayMs: NaN }, /delayMs is NaN/],
    [{ delay: 5 }, /unknown key "delay".*delayMs, jitterMs/],
    [{ burst: { holdMs: 30, chanse: 1 } }, /burst: unknown key "chanse"/],
    [{ trace: "ping.txt" }, /trace is "ping.txt"/],
    [{ trace: { ...TRACE, timesMs: [0, 20, 10] } }, /trace\.timesMs .*must not fall/],
    [{ steps: [{ link: { jitterMs: -1 } }] }, /steps\.0\.link\.jitterMs is -1/],
    [{ steps: [{ link: "lte" }, { link: "3g" }] }, /steps\.0 .*forMs/],
    [{ steps: [{ disconnect: true }], loop: true }, /steps\.0 .*forMs/],
    [{ steps: [{ outage: true, spikeMs: 5, forMs: 5 }] }, /exactly one of/],
    [null, /it is null/],
    ["fire-6", /Unknown preset "fire-6".*fire-5.*race-D \(D: 0 to 500 by 50\)/],
    ["constructor", /Unknown preset/],
  ];
  for (const [link, message] of bad) {
    it(`refuses ${JSON.stringify(link)}`, () => {
      assert.throws(() => parseLink(link), { name: LagroomError.name, message });
    });
  }

  it("takes its own output again", () => {
    const link = parseLink({ steps: [{ link: "lte", forMs: 5 }, { link: { trace: TRACE } }] });
    assert.deepEqual(parseLink(JSON.parse(JSON.stringify(link))), link);
  });

  it("treats a key that is undefined as left out", () => {
    const steps = [{ link: undefined, spikeMs: 5, forMs: 5 }, { link: { delayMs: 7, up: { delayMs: undefined } } }];
    assert.deepEqual(nominalDelays(parseLink({ steps })), { upMs: 7, downMs: 7 });
  });

  it("lets a player have every preset, and no trace, scenario or extreme", () => {
    for (const { profile } of Object.values(presets)) assert.deepEqual(parsePlayerLink(profile), profile);
    for (const link of [{ trace: TRACE }, { steps: [{ link: "lte" }] }, { delayMs: 2001 }, { loss: { rate: 1 } }]) {
      assert.ok(parseLink(link));
      assert.throws(() => parsePlayerLink(link), LagroomError);
    }
  });

  it("knows the configured delays", () => {
    assert.deepEqual(nominalDelays("race-150"), { upMs: 75, downMs: 75 });
    assert.deepEqual(nominalDelays({ delayMs: 1, up: { trace: TRACE } }), { upMs: 10, downMs: 1 });
  });

  it("seats the links as the papers did", () => {
    const seated = (name) => presetNamed(name).seats.map((seat) => Object.values(nominalDelays(seat)).join("/"));
    assert.deepEqual(seated("fire-3"), ["0/0", "1000/1000", "1000/1000"]);
    assert.deepEqual(seated("ring-20-400"), ["0/0", "400/400"]);
    assert.deepEqual(seated("cubes-20-60"), ["0/20", "0/60"]);
    assert.deepEqual(seated("balloon-250-100"), ["250/0", "100/0"]);
  });
});
