import assert from "node:assert/strict";
import { defineRoom } from "@colyseus/core";
import { loadGame } from "../../client/net/index.ts";
import { GAME_NAMES } from "../../rooms/index.ts";
import { startOf } from "../../rooms/fire/rules/layout.ts";
import { FireRoom, lagroomRooms } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { avatarTrack } from "../../schema/index.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { ORIGIN } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import { Outgoing, Stream } from "../../schema/stream.ts";

const clients = Object.fromEntries(await Promise.all(GAME_NAMES.map(async (game) => [game, await loadGame(game)])));

class Guarded extends FireRoom {
  plugins = {};
  onAuth(_client, options) {
    return options.password === "open";
  }
}

describe("a game's room", () => {
  let time;
  beforeEach(async () => {
    const demo = lagroomRooms({ prefix: "demo_", bots: true, playersChoose: true });
    const guarded = defineRoom(Guarded, demo.demo_fire.options);
    time = await VirtualTime.start({
      ...lagroomRooms(),
      ...demo,
      fixed: defineRoom(FireRoom, { preset: "fire-2" }),
      guarded,
    });
  });
  afterEach(() => time.stop());

  const open = (room) => (clients[room.name.replace("demo_", "")] ?? clients.fire)(room);
  async function enter(method, name, options) {
    const client = await time.wait(time.client()[method](name, options).then(open));
    const refusals = [];
    client.session.events.on("refused", (refusal) => refusals.push(refusal));
    return Object.assign(client, { refusals, room: time.room(client.session.room.roomId) });
  }
  const names = ({ room }) => room.motion.players.map(({ state }) => state.name);

  it("sends players who arrive together to rooms with seats for them", async () => {
    const rooms = await time.wait(Promise.all(Array.from({ length: 7 }, () => time.client().joinOrCreate("fire"))));
    const sizes = [...new Set(rooms.map(({ roomId }) => roomId))].map((id) => time.room(id).motion.players.length);
    assert.deepEqual(sizes.sort(), [1, 3, 3]);
  });

  it("has a short code, tells a fourth player that it is full, and lets them watch", async () => {
    const { room } = await enter("create", "fire");
    assert.match(room.roomId, /^[A-Z2-9]{6}$/);
    await enter("joinById", room.roomId, { seat: 3 });
    await assert.rejects(enter("joinById", room.roomId, { seat: 3 }), /Seat 3 is taken/);
    await enter("joinById", room.roomId);
    await assert.rejects(enter("joinById", room.roomId), /full/);
    assert.equal((await enter("joinById", room.roomId, { spectate: true })).session.seat, 0);
    assert.equal(room.state.spectators, 1);
  });

  it("fills its seats with bots, which give way to people and do not stay on alone", async () => {
    const ada = await enter("create", "demo_fire", { name: "Zoë\u202e" });
    await time.until(() => names(ada).length === 3);
    assert.deepEqual(names(ada), ["Zoë", "Bot 2", "Bot 3"]);
    const friend = await enter("joinById", ada.room.roomId);
    assert.deepEqual(names(ada), ["Zoë", "Player 2", "Bot 3"]);
    await time.wait(friend.leave());
    await time.until(() => names(ada).join() === "Zoë,Bot 2,Bot 3");
    await time.wait(ada.leave());
    await time.until(() => !time.room(ada.room.roomId), 5000);
  });

  it("is guarded by a subclass's onAuth, which its bots need not pass", async () => {
    await assert.rejects(enter("create", "guarded"), /onAuth failed/);
    const member = await enter("create", "guarded", { password: "open" });
    await time.until(() => names(member).length === 3, 5000);
  });

  it("ends a trial, not completed, when a player leaves and there are no bots", async () => {
    const [first] = [await enter("joinOrCreate", "fire"), await enter("joinOrCreate", "fire")];
    first.room.trials.start();
    await time.wait(first.leave());
    assert.deepEqual([first.room.state.phase, first.room.state.completed], ["results", false]);
  });

  const seatKey = "a secret of this browser";
  const cut = ({ room, session }) => {
    session.room.reconnection.enabled = false;
    room.clients.get(session.room.sessionId).ref.terminate();
    return time.advance(1000);
  };
  const resultOf = (client) => client.frame(time.nowMs).result;

  it("gives a kept seat back for its key in mid-trial, and never one that is in use", async () => {
    const ada = await enter("create", "cubes", { name: "Ada", seatKey });
    const { room } = ada;
    const twin = await enter("joinById", room.roomId, { name: "Twin", seatKey });
    assert.deepEqual([ada.session.seat, twin.session.seat], [1, 2]);
    room.trials.start();
    await time.until(() => ada.state.phase === "playing");
    await cut(ada);
    const leftMs = twin.state.keptUntilMs.get("1") - room.motion.nowMs;
    assert.ok(Math.abs(leftMs - 119_000) < 100, `${leftMs} ms`);
    for (const stranger of [{}, { seatKey: "another browser's secret" }])
      await assert.rejects(enter("joinById", room.roomId, stranger), /full/);
    const back = await enter("joinById", room.roomId, { name: "Ada", seatKey });
    await time.until(() => back.state.phase === "results", 60_000);
    const { completed, seat, players } = resultOf(back);
    assert.deepEqual([completed, seat, players.map(({ name }) => name)], [true, 1, ["Ada", "Twin"]]);
    await time.advance(130_000);
    assert.deepEqual([names(back), room.clients.length], [["Ada", "Twin"], 2]);
    await cut(back);
    assert.equal(resultOf(await enter("joinById", room.roomId, { seatKey })).seat, 1);
  });

  for (const game of GAME_NAMES) {
    it(`carries on with ${game} when a player comes back by their key`, async () => {
      const ada = await enter("create", game, { seatKey });
      const { room } = ada;
      while (room.motion.players.length < room.state.seats) await enter("joinById", room.roomId);
      room.trials.start();
      await time.until(() => ada.state.phase === "playing");
      await cut(ada);
      const back = await enter("joinById", room.roomId, { seatKey });
      await time.advance(1000);
      const { seat, phase, players } = back.frame(time.nowMs);
      assert.deepEqual([seat, phase, players.length], [1, "playing", room.state.seats]);
    });
  }

  for (const game of ["fire", "ring", "balloon", "cubes"]) {
    it(`keeps the names of those who played ${game}, and says who left`, async () => {
      const ada = await enter("create", game, { name: "Ada" });
      const bob = await enter("joinById", ada.room.roomId, { name: "Bob" });
      ada.room.trials.start();
      await time.wait(ada.leave());
      const late = await enter("joinById", ada.room.roomId, { name: "Cy" });
      await time.advance(500);
      const players = [
        { seat: 1, name: "Ada" },
        { seat: 2, name: "Bob" },
      ];
      const result = { completed: false, completionS: 0, whyStopped: "Ada left.", players };
      assert.deepEqual(
        [resultOf(bob), resultOf(late), late.session.seat],
        [{ ...result, seat: 2 }, { ...result, seat: 0 }, 1],
      );
    });
  }

  it("says that time ran out, or that a player never came back", async () => {
    const ada = await enter("create", "ring", { name: "Ada" });
    const bob = await enter("joinById", ada.room.roomId);
    ada.room.trials.start();
    await time.advance(185_000);
    assert.equal(resultOf(bob).whyStopped, "The time limit of 180 s ran out.");
    ada.room.trials.start();
    await cut(ada);
    await time.advance(121_000);
    assert.equal(resultOf(bob).whyStopped, "Ada lost the connection, and did not come back.");
  });

  it("names both players of a seat that changed hands in a trial", async () => {
    const ada = await enter("create", "demo_cubes", { name: "Ada" });
    await time.until(() => names(ada).length === 2);
    ada.room.trials.start();
    await time.until(() => ada.state.phase === "playing");
    await enter("joinById", ada.room.roomId, { name: "Bob" });
    ada.room.trials.finish(true);
    await time.advance(500);
    assert.deepEqual([resultOf(ada).players[1].name, resultOf(ada).whyStopped], ["Bob (after Bot 2)", ""]);
  });

  it("says which ready players are out of place, and starts once none is", async () => {
    const players = [await enter("create", "fire")];
    const { room } = players[0];
    for (let i = 0; i < 2; i++) players.push(await enter("joinById", room.roomId));
    for (const player of players) player.ready();
    const stand = async (strayed) => {
      for (let i = 0; i < 10; i++) {
        for (const player of players) {
          const head = player.session.seat === strayed ? ORIGIN : startOf(player.session.seat);
          player.frame(time.nowMs, { head, left: { pose: head }, right: { pose: head } });
        }
        await time.advance(50);
      }
      return [players[0].state.phase, [...players[0].state.outOfPlace]];
    };
    assert.deepEqual(await stand(2), ["lobby", [2]]);
    assert.deepEqual(await stand(3), ["lobby", [3]]);
    assert.deepEqual(await stand(0), ["countdown", []]);
  });

  it("lets no client set a condition, or reach the deployment's options, by default", async () => {
    await assert.rejects(enter("create", "fire", { preset: "fire-3" }), /does not let players choose "preset"/);
    await assert.rejects(enter("create", "fire", { link: "fire-3" }), /does not let players choose/);
    const sly = await enter("create", "fixed", { preset: "fire-1", playersChoose: true, fillSeat: 1, seat: 2 });
    sly.choose({ link: "clean" });
    sly.addBots();
    await time.advance(3000);
    assert.match(sly.refusals[0].message, /does not let players choose/);
    assert.deepEqual([sly.room.settings.preset, sly.state.preset, names(sly).length], ["fire-2", "", 1]);
  });

  it("where players may choose, lets the first choose for the room and others only their own link", async () => {
    const host = await enter("create", "demo_fire", { bots: false, preset: "fire-1" });
    const guest = await enter("joinById", host.room.roomId);
    guest.choose({ netcode: "reference" });
    guest.choose({ link: { delayMs: 70 } });
    await time.advance(1000);
    assert.match(guest.refusals[0].message, /Only seat 1/);
    const delays = () =>
      [host, guest].map(({ session }) => host.room.impairment.profileOf(session.room.sessionId)?.delayMs ?? 0);
    assert.deepEqual([guest.session.netcode.configuredDelays, delays()], [false, [0, 70]]);
    host.choose({ netcode: "reference", preset: "fire-2" });
    await time.advance(1000);
    assert.deepEqual(
      [guest.session.netcode.configuredDelays, guest.state.preset, delays()],
      [true, "fire-2", [0, 500]],
    );
  });

  it("names a bad option, and lists the valid values", async () => {
    await assert.rejects(enter("create", "demo_fire", { preset: "fire-9" }), /Unknown preset "fire-9".*fire-/);
    await assert.rejects(enter("create", "demo_fire", { netcode: "fast" }), /netcode is "fast".*adaptive.*reference/);
    await assert.rejects(enter("create", "fire", { name: "x".repeat(25) }), /name is "x+".*24/);
    await assert.rejects(enter("create", "fire", { seat: 4 }), /no seat 4/);
  });

  const frame = (values, timeMs = 1) => {
    let bytes;
    new Stream().write([new Outgoing({ seat: 0, track: 0, timeMs, values })], (written) => (bytes = written.slice()));
    // It takes the number before that of the session's own first frame.
    return bytes.fill(0xff, 0, 2);
  };
  const avatar = (head) => avatarTrack.pack({ head, left: ORIGIN, right: ORIGIN, buttons: 0 });
  const offences = {
    "a truncated pose": [(room) => room.sendBytes(MESSAGE.samples, frame(avatar(ORIGIN)).slice(0, 9)), "malformed"],
    "a pose of the wrong size": [(room) => room.sendBytes(MESSAGE.samples, frame([1, 2])), "malformed"],
    "a pose from the future": [(room) => room.sendBytes(MESSAGE.samples, frame(avatar(ORIGIN), 1e9)), "malformed"],
    "a pose outside the world": [
      (room) => room.sendBytes(MESSAGE.samples, frame(avatar({ ...ORIGIN, position: vec(5000, 0, 0) }))),
      "outside-world",
    ],
    "an unknown message with a long name": [(room) => room.send("x".repeat(500)), "unknown-message"],
    "a payload of the wrong type": [(room) => room.send(MESSAGE.ready, { ready: NaN }), "malformed"],
  };
  for (const [name, [offend, reason]] of Object.entries(offences)) {
    it(`refuses ${name}, and carries on`, async () => {
      const [offender, other] = [await enter("joinOrCreate", "fixed"), await enter("joinOrCreate", "fixed")];
      offend(offender.session.room);
      await time.advance(1500);
      assert.deepEqual(
        offender.refusals.map((refusal) => refusal.reason),
        [reason],
      );
      const hand = { pose: { ...ORIGIN, position: vec(1, 1, 1) } };
      offender.frame(time.nowMs, { head: ORIGIN, left: hand, right: hand });
      await time.advance(1000);
      assert.deepEqual(other.frame(time.nowMs).avatars[0].right.position, vec(1, 1, 1));
    });
  }
});
