import assert from "node:assert/strict";
import { bodyTrack, readMotion } from "../../schema/index.ts";
import { IDENTITY, ORIGIN, still } from "../../schema/pose.ts";
import { distance, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

describe("AuthorityPlugin refuses", () => {
  const current = useTable();
  const grab = { type: "grab", hand: "right", offset: ORIGIN, flightS: -1, landed: false, streamed: false };
  const cases = {
    "a grab from across the room": [false, grab, "out-of-reach"],
    "a grab with a long arm": [
      false,
      { ...grab, offset: { position: vec(-4, 0, -4), rotation: IDENTITY } },
      "out-of-reach",
    ],
    "a release by someone else": [false, { type: "release", motion: still(ORIGIN), streamed: false }, "not-owner"],
    "an unknown body": [false, { ...grab, body: "nothing" }, "unknown-body"],
    "an impossible speed": [
      true,
      { type: "release", motion: { ...still(ORIGIN), velocity: vec(90, 0, 0) }, streamed: false },
      "too-fast",
    ],
    "a release far from the hand": [
      true,
      { type: "release", motion: { ...still(ORIGIN), position: vec(9, 1, 9) }, streamed: false },
      "implausible",
    ],
    "a release outside the world": [
      true,
      { type: "release", motion: { ...still(ORIGIN), position: vec(900, 1, 0) }, streamed: false },
      "outside-world",
    ],
    NaN: [true, { type: "release", motion: { ...still(ORIGIN), spin: vec(NaN, 0, 0) }, streamed: false }, "malformed"],
  };
  for (const [name, [byHolder, act, reason]] of Object.entries(cases)) {
    it(name, async () => {
      const { table } = current;
      const [holder, other] = [await table.join(0, 0), await table.join(4, 4)];
      await table.give(holder);
      const sender = byHolder ? holder : other;
      sender.session.outbox.post([], [], [{ body: "ball", act: 99, tenure: table.body.tenure, ...act }]);
      await table.time.advance(3000);
      assert.deepEqual(reasons(sender), [reason]);
      assert.ok(distance(other.seen.position, vec(0, 0.6, 0)) < 0.7);
      assert.deepEqual([holder.seen.holder, other.seen.holder], [table.body.holder, table.body.holder]);
    });
  }

  it("a malformed act alone, and reads its frame, on which all later ones depend under the papers' netcode", async () => {
    const { table } = current;
    const [sender, other] = [await table.join(0, 0, { delayMs: 30 }), await table.join(4, 4, { delayMs: 30 })];
    table.useNetcode(1);
    await table.time.advance(1000);
    sender.session.outbox.act({ ...grab, body: "ball", act: 1, tenure: 0, flightS: NaN });
    await table.time.advance(200);
    sender.hand = vec(0.3, 1.2, 0);
    await table.time.advance(500);
    assert.deepEqual(reasons(sender), ["malformed"]);
    assert.ok(distance(other.session.avatar(sender.seat).right.position, sender.hand) < 0.01);
  });

  it("the acts beyond those that may wait for one grab, and keeps what waits for another's", async () => {
    const { table } = current;
    const [hoarder, other] = [await table.join(0, 0, {}), await table.join(0.5, 0, {})];
    // Both grabs wait to hear from this slow rival.
    await table.join(0, 0.5);
    table.authority.add("block", { position: other.hand });
    await table.put(hoarder.hand);
    const head = (body) => ({ body, act: 1, tenure: table.room.state.shared.bodies.get(body).tenure });
    const waiter = { type: "extend", ...head("block"), after: { body: "ball", act: 1 } };
    hoarder.session.outbox.post([], [], [{ ...grab, ...head("ball") }, ...Array(2010).fill(waiter)]);
    other.session.outbox.post([], [], [{ ...grab, ...head("block") }]);
    await table.time.advance(10);
    let judged = false;
    table.authority.whenJudged("block", other.seat, () => (judged = true));
    assert.deepEqual([judged, reasons(hoarder)], [false, Array(10).fill("too-late")]);
    await table.time.advance(1000);
    assert.ok(judged);
  });

  it("a push with nothing to push it, and a catch of a flight that is long over", async () => {
    const { table } = current;
    const [thrower, other] = [await table.join(0, 0), await table.join(20, 20)];
    await table.give(thrower);
    thrower.throwAt(vec(-2, 0, 0));
    await table.time.advance(15_000);
    const head = { body: "ball", tenure: table.body.tenure };
    const push = { type: "push", motion: readMotion(table.body), streamed: true };
    other.session.outbox.post(
      [],
      [],
      [
        { ...head, ...push, act: 1 },
        { ...head, ...grab, act: 2, flightS: 60 },
      ],
    );
    await table.time.advance(1000);
    assert.deepEqual([reasons(other), table.body.owner], [["not-owner", "out-of-reach"], 0]);
  });

  it("a rest pose that the flight cannot have reached", async () => {
    const { table } = current;
    const thrower = await table.join(0, 0);
    await table.give(thrower);
    thrower.throwAt(vec(-2, 0, 0));
    await table.time.until(() => table.body.mode === "flight");
    const pose = { ...ORIGIN, position: vec(-60, 0, 0) };
    thrower.session.outbox.post([], [], [{ type: "rest", body: "ball", act: 99, tenure: table.body.tenure, pose }]);
    await table.time.until(() => table.body.mode === "rest");
    assert.ok(reasons(thrower)[0] === "implausible" && table.body.x > -10);
  });

  it("samples from anyone but the owner", async () => {
    const { table } = current;
    const [holder, other] = [await table.join(0, 0), await table.join(4, 4)];
    await table.give(holder);
    other.script = () =>
      other.session.outbox.write(bodyTrack, {
        tenure: table.body.tenure,
        pose: ORIGIN,
        velocity: vec(0, 0, 0),
        landed: false,
      });
    await table.time.advance(1000);
    assert.equal(reasons(other)[0], "not-owner");
    assert.ok(distance(holder.seen.position, holder.hand) < 0.001);
  });

  it("a bad body, and names the field", async () => {
    const { table } = current;
    await table.join(0, 0);
    assert.throws(() => table.authority.add("a", { position: vec(0, NaN, 0) }), /position\.y is NaN/);
    assert.throws(
      () => table.authority.add("a", { position: vec(0, 1, 0), policy: "first" }),
      /policy is "first".*earliest/,
    );
    assert.throws(() => table.authority.remove("a"), /no body "a"/);
  });
});
