import assert from "node:assert/strict";
import { following, reconcile } from "../../client/net/bodies/reconcile.ts";

const [ME, RIVAL] = [1, 2];

/** `key` names the episode in the table. Episodes are frozen, so that changing one throws. */
const episode = (key, mode, epoch, by, more = {}) =>
  Object.freeze({
    key,
    mode,
    epoch,
    by,
    owner: mode === "rest" ? 0 : by,
    act: by ? 99 : 0,
    atMs: 0,
    takenS: -1,
    ...more,
  });

const start = episode("start", "rest", 1, 0);
const acted = (key, mode, act, more) => ({ type: "acted", episode: episode(key, mode, -act, ME, { act, ...more }) });
const heard = (...facts) => ({ type: "heard", episode: episode(...facts) });
const refused = (act) => ({ type: "refused", act });
const due = { type: "due" };

const grab = acted("grab", "held", 1);
const grabAccepted = heard("echo", "held", 2, ME, { act: 1 });
const release = acted("throw", "flight", 2);
const theirGrab = heard("theirs", "held", 2, RIVAL, { act: 1 });
const theirThrow = heard("flight", "flight", 3, RIVAL, { act: 2 });
const theirRest = heard("rest", "rest", 3, RIVAL, { act: 2 });
const placed = heard("placed", "rest", 9, 0);
const inFlight = [theirThrow, due];

function play(events) {
  let result = { state: following(start) };
  for (const event of events) {
    Object.freeze(Object.freeze(result.state).queue);
    result = reconcile(result.state, event, ME);
  }
  return result;
}

/** The phase with its unconfirmed acts, the shown episode with its epoch, the queue, and the last event's transition. */
function summary({ state: { phase, unconfirmed = [], shown, queue }, transition }) {
  const keys = queue.map(({ key }) => key);
  return [[phase, ...unconfirmed].join(" "), `${shown.key}@${shown.epoch}`, keys, transition];
}

// prettier-ignore
const TABLE = [
  ["queues another player's grab", [theirGrab], "following", "start@1", ["theirs"]],
  ["shows it when it is due", [theirGrab, due], "following", "theirs@2", [], "ease"],
  ["has nothing due with an empty queue", [due], "following", "start@1", []],
  ["shows its own grab at once", [grab], "predicting 1", "grab@-1", [], "jump"],
  ["learns the epoch of an accepted grab", [grab, grabAccepted], "following", "grab@2", []],
  ["predicts a throw before the grab is judged", [grab, release], "predicting 1 2", "throw@-2", [], "jump"],
  ["keeps that throw when the grab is accepted", [grab, release, grabAccepted], "predicting 2", "throw@-2", []],
  ["takes a later act's echo for the earlier too", [grab, release, heard("echo", "flight", 3, ME, { act: 2 })], "following", "throw@3", []],
  ["queues a rest that comes with its throw's echo", [grab, release, heard("echo", "rest", 3, ME, { act: 2 })], "following", "throw@3", ["echo"]],
  ["awaits no echo for its own report of rest", [grab, grabAccepted, { type: "acted", episode: episode("lies", "rest", 2, ME, { act: 1 }) }], "following", "lies@2", [], "jump"],
  ["holds the queue while it predicts", [grab, theirGrab, due], "predicting 1", "grab@-1", ["theirs"]],
  ["drops what its accepted grab overtook", [grab, theirGrab, heard("echo", "held", 3, ME, { act: 1 })], "following", "grab@3", []],
  ["rolls a refused grab back, with the winner next", [grab, theirGrab, refused(1)], "following", "start@1", ["theirs"], "ease"],
  ["rolls back the acts that followed a refused one", [grab, release, refused(1)], "following", "start@1", [], "ease"],
  ["ignores their refusals when those come", [grab, release, refused(1), refused(2)], "following", "start@1", []],
  ["rolls a refused throw back into the hand", [grab, grabAccepted, release, refused(2)], "following", "grab@2", [], "ease"],
  ["skips the hand if the body was taken from it", [grab, grabAccepted, release, heard("theirs", "held", 3, RIVAL), refused(2)], "following", "theirs@3", [], "ease"],
  ["rolls a refused catch back into the flight", [...inFlight, grab, refused(1)], "following", "flight@3", [], "ease"],
  ["skips a rest that a delayed catch undid", [...inFlight, theirRest, heard("catch", "held", 4, 3, { takenS: 0.5 })], "following", "flight@3", ["catch"]],
  ["keeps the rest before a pick-up", [...inFlight, theirRest, heard("pick", "held", 4, 3)], "following", "flight@3", ["rest", "pick"]],
  ["jumps to a placement, past the queue", [theirGrab, placed], "following", "placed@9", [], "jump"],
  ["gives up its prediction for a placement", [grab, placed], "following", "placed@9", [], "jump"],
  ["jumps into the hand that the room gives it to", [grab, heard("gift", "held", 2, RIVAL, { act: 0 })], "following", "gift@2", [], "jump"],
  ["jumps to a launch that had a placement before it", [heard("serve", "flight", 3, 0)], "following", "serve@3", [], "jump"],
  ["does not take the end of a fall for a placement", [heard("fall", "flight", 2, 0), heard("lies", "rest", 2, 0)], "following", "start@1", ["fall", "lies"]],
  ["forgets unjudged acts after a reconnect", [grab, theirGrab, { type: "resumed", episode: theirThrow.episode }], "following", "flight@3", [], "ease"],
];

describe("reconciliation of a body", () => {
  for (const [name, events, phase, shown, queue, transition] of TABLE)
    it(name, () => assert.deepEqual(summary(play(events)), [phase, shown, queue, transition]));

  it("gives a new owner to the latest episode alone, shown or queued", () => {
    const reassigned = { type: "reassigned", owner: ME };
    assert.equal(play([...inFlight, reassigned]).state.shown.owner, ME);
    const { shown, queue } = play([theirGrab, due, theirThrow, reassigned]).state;
    assert.deepEqual([shown.owner, queue[0].owner], [RIVAL, ME]);
  });

  it("keeps only the newest episodes in a hidden tab", () => {
    const { queue } = play(Array.from({ length: 100 }, (_, i) => heard(i, "held", 2 + i, RIVAL))).state;
    assert.deepEqual([queue.length, queue.at(-1).key], [16, 99]);
  });

  it("brings its own act back from the future when room time is rewound", () => {
    const { state } = play([acted("grab", "held", 1, { atMs: 61_000 }), { type: "rewound", nowMs: 1000 }]);
    assert.equal(state.shown.atMs, 1000);
  });
});
