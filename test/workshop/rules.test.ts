import assert from "node:assert/strict";
import { Rally, serverOf, winnerOf } from "../../examples/workshop/rules/rally.ts";

/** Seat 1 serves. `b2` is a bounce on seat 2's half, `s2` a stroke by seat 2, `c2` their catch, and `d` a dead ball. */
function play(story: string) {
  const rally = new Rally(1);
  const calls = story
    .split(" ")
    .map(([what, seat]) => rally[{ b: "bounce", s: "strike", c: "caught", d: "dead" }[what]](+seat));
  assert.ok(
    calls.slice(0, -1).every((call) => call === undefined),
    "the rally ended early",
  );
  return [calls.at(-1).winner, calls.at(-1).fault, rally.strokes, rally.returns];
}

describe("the workshop's table tennis rules", () => {
  for (const [what, story, expected] of [
    ["a serve that is not returned", "b2 d", [1, "missed", 1, []]],
    ["a serve by way of the server's half", "b1 b2 b2", [1, "missed", 1, []]],
    ["a serve into the net", "b1 b1", [2, "short", 1, []]],
    ["a long serve", "d", [2, "out", 1, []]],
    ["a return that falls short", "b2 s2 b2", [1, "short", 2, []]],
    ["a long third stroke", "b2 s2 b1 s1 d", [2, "out", 3, [2]]],
    ["a volley", "b2 s2 s1 b2 d", [1, "missed", 3, [2, 1]]],
    ["a double hit", "b2 s2 s2", [1, "twice", 2, []]],
    ["a ball that comes back over the net by itself", "b2 b1", [1, "missed", 1, []]],
    ["a catch", "b2 c2", [1, "caught", 1, []]],
  ] as const)
    it(`judges ${what}`, () => assert.deepEqual(play(story), expected));

  it("asks for two clear points", () => {
    const scores = [
      [10, 3],
      [11, 9],
      [11, 10],
      [12, 14],
    ];
    assert.deepEqual(
      scores.map((score) => winnerOf(score, 11)),
      [0, 1, 0, 2],
    );
    assert.equal(winnerOf([0, 1], 1), 2);
  });

  it("changes the serve after two points, and after one from deuce", () => {
    const scores = [
      [0, 0],
      [1, 0],
      [1, 1],
      [2, 2],
      [10, 9],
      [10, 10],
      [11, 10],
      [11, 11],
    ];
    assert.deepEqual(
      scores.map((score) => serverOf(score, 1, 11)),
      [1, 1, 2, 1, 2, 1, 2, 1],
    );
  });
});
