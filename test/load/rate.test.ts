import assert from "node:assert/strict";
import { defineRoom } from "@colyseus/core";
import { FireRoom, lagroomRooms } from "../../index.ts";
import { loadKit, openMatch, playTrial, VirtualTime } from "../../loadtest/index.ts";
import { isResting } from "../../schema/hints.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { avatarTrack } from "../../schema/tracks.ts";

describe("what a room sends", () => {
  let kit, time;
  before(async () => (kit = await loadKit("fire")));
  afterEach(() => time.stop());

  it("halves the frames both ways with two samples in each, loses no pose, and still plays", async () => {
    time = await VirtualTime.start(lagroomRooms({ samplesPerFrame: 2 }));
    const match = await openMatch(time, "fire", kit, { preset: "cable", seed: 1 });
    const { session } = match.clients[1];
    const { result } = await playTrial(time, match, kit);
    assert.ok(result.completed);
    const perS = (count) => (1000 * count) / time.nowMs;
    const { up, down } = match.room.impairment.stats(session.room.sessionId);
    for (const { frames } of [up, down]) assert.ok(perS(frames) > 11 && perS(frames) < 17, `${perS(frames)} a second`);
    const { samples } = session.source(1).history(avatarTrack);
    const follows = ({ timeMs }, i) => timeMs - samples[i].timeMs < 45 || isResting(samples[i].value.marks);
    assert.ok(samples.length > 20 && samples.slice(1).every(follows));
  });

  it("refuses a number of samples that it cannot keep to", async () => {
    assert.throws(() => lagroomRooms({ samplesPerFrame: 9 }), /samplesPerFrame is 9/);
    time = await VirtualTime.start({ fire: defineRoom(FireRoom, { samplesPerFrame: 9 }) });
    await assert.rejects(time.wait(time.client().create("fire")), /samplesPerFrame.* 9/);
  });

  it("ticks slowly and sends nothing while idle, and relays the first pose afterwards in the next turn", async () => {
    time = await VirtualTime.start(lagroomRooms());
    const { room, clients } = await openMatch(time, "fire", kit, { seed: 1 });
    await time.advance(5000);
    let [ticks, updates] = [0, 0];
    room.motion.events.on("tick", () => ticks++);
    clients[1].session.events.on("patch", () => updates++);
    clients[1].session.room.onMessage(MESSAGE.samples, () => updates++);
    await time.advance(10_000);
    assert.ok(ticks >= 35 && ticks <= 40, `${ticks} ticks`);
    assert.equal(updates, 0);

    const idleTicks = ticks;
    await time.until(() => ticks > idleTicks);
    const pose = { position: { x: 0, y: 1, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
    clients[0].frame(time.nowMs, { head: pose, left: { pose }, right: { pose } });
    await time.advance(1000 / 15 + 1);
    assert.equal(clients[1].session.source(1).history(avatarTrack).samples.length, 1);
    await time.advance(1000);
    assert.ok(ticks - idleTicks >= 30);
  });
});
