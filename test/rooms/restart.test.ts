import assert from "node:assert/strict";
import { definePlugins, matchMaker, Room, setDevMode } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Session } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { GAME_NAMES } from "../../rooms/index.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { drive } from "../../loadtest/index.ts";
import { distance, vec } from "../../schema/index.ts";
import { kits, useStage } from "../hostile/support.ts";
import { Puppet } from "../support/table.ts";

const WorkshopState = schema({ shared: t.ref(SharedState), joins: t.uint8().default(0) }, "WorkshopState");

class Workshop extends Room {
  state = new WorkshopState();
  plugins = definePlugins([new ImpairmentPlugin({ link: (_client, { net }) => net }), new AuthorityPlugin()]);
  onCreate() {
    this.plugins.authority.add("ball", { position: vec(0, 0.1, 0) });
  }
  onJoin() {
    this.state.joins++;
  }
  onCacheRoom() {
    return { note: "mine" };
  }
  onRestoreRoom(cached) {
    this.cached = cached;
  }
}

describe("a restart under devMode", () => {
  const stage = useStage(() => ({ workshop: Workshop }));
  const logs = { info: console.info, debug: console.debug };
  beforeEach(() => {
    setDevMode(true);
    console.info = console.debug = () => {};
  });
  afterEach(() => {
    setDevMode(false);
    Object.assign(console, logs);
    stage.assertQuiet();
  });

  async function restart(roomId, clients) {
    const { time } = stage;
    const before = time.room(roomId);
    await time.wait(matchMaker.hotReload());
    const room = time.room(roomId);
    assert.ok(room && room !== before, "The room is back under its id.");
    await time.until(() => room.clients.length >= clients, 10_000);
    await time.advance(2000);
    return room;
  }

  it("keeps a room's state, seats, links, time and bodies, and they can be grabbed", async () => {
    const { time } = stage;
    const first = await time.wait(time.client().create("workshop"));
    const sdk = await time.wait(time.client().joinById(first.roomId, { net: 40 }));
    const player = new Puppet(await time.wait(Session.open(sdk)), vec(2, 0, 0), 72);
    await time.wait(first.leave());
    const { authority } = time.room(sdk.roomId).plugins;
    authority.place("ball", { position: vec(2, 0.1, 0) });
    authority.add("later", { kind: "ball", position: vec(3, 0.1, 0) });
    await time.advance(5000);

    await restart(sdk.roomId, 1);
    const room = await restart(sdk.roomId, 1);
    // Colyseus calls a room's onJoin again for each client that comes back.
    assert.deepEqual([room.state.joins, room.cached, player.session.seat], [4, { note: "mine" }, 2]);
    assert.deepEqual(room.plugins.impairment.profileOf(sdk.sessionId), { delayMs: 40 });
    assert.deepEqual(Object.keys(sdk.state.shared.bodies.toJSON()), ["ball", "later"]);
    player.hand = vec(2, 0.1, 0);
    await time.advance(500);
    player.grip = true;
    await time.advance(1000);
    const ball = room.state.shared.bodies.get("ball");
    assert.deepEqual([ball.holder, player.refusals], [2, []]);
    assert.ok(Math.abs(ball.atMs + 1000 - player.session.nowMs) < 100 && ball.atMs > 9000);
    assert.ok(distance(room.state.shared.bodies.get("later"), vec(3, 0.1, 0)) < 0.001);
  });

  it("keeps the policy and the first place of a body that was added after onCreate", async () => {
    const { time } = stage;
    const first = await time.wait(time.client().create("workshop"));
    const second = await time.wait(time.client().joinById(first.roomId));
    const holder = new Puppet(await time.wait(Session.open(first)), vec(2, 0, 0), 72);
    const taker = new Puppet(await time.wait(Session.open(second)), vec(2, 0, 0.5), 72);
    const before = time.room(first.roomId).plugins.authority;
    before.add("later", { kind: "ball", position: vec(2, 0.1, 0), policy: "no-taking" });
    before.place("later", { position: vec(3, 0.1, 0) });
    await time.advance(5000);
    await restart(first.roomId, 2);
    holder.hand = taker.hand = vec(3, 0.1, 0);
    for (const puppet of [holder, taker]) {
      await time.advance(500);
      puppet.grip = true;
    }
    await time.advance(1000);
    assert.equal(time.room(first.roomId).plugins.authority.read("later").holder, 1);
    holder.hand = taker.hand = vec(2.5, 1, 0);
    const { authority } = (await restart(first.roomId, 2)).plugins;
    assert.ok(distance(authority.read("later").position, vec(2, 0.1, 0)) < 0.001);
  });

  it("keeps locks, joints and sockets, and what is in them", async () => {
    const { time } = stage;
    const sdk = await time.wait(time.client().create("workshop"));
    const player = new Puppet(await time.wait(Session.open(sdk)), vec(2, 0, 0), 72);
    const before = time.room(sdk.roomId).plugins.authority;
    before.add("wheel", { kind: "block", position: vec(1, 1, 0), hinge: { pivot: vec(0, 0, 0) } });
    before.drive("wheel", { angleRad: -1 });
    before.sockets.add("slot", { position: vec(0, 1, 3) });
    before.sockets.insert("slot", "ball");
    before.lock("ball");
    before.lock("wheel", { except: [2] });
    await time.advance(5000);
    const { authority } = (await restart(sdk.roomId, 1)).plugins;
    assert.deepEqual([authority.read("wheel").angleRad.toFixed(3), authority.sockets.read("slot")], ["-1.000", "ball"]);
    assert.deepEqual(
      player.seen.bodies.map(({ locked }) => locked),
      [true, true],
    );
  });

  for (const game of GAME_NAMES)
    it(`keeps the code of a ${game} room and its people's places, and the next trial starts`, async () => {
      const { time } = stage;
      const seat = game === "threshold" ? 1 : 2;
      const player = await stage.enter(game, "create", `demo_${game}`, { name: "Ada", seat });
      const { roomId } = player.sdk;
      const watcher = await stage.enter(game, "joinById", roomId, { spectate: true });
      let view;
      drive(player, kits[game].bot(new Random(1)), { onFrame: (shown) => (view = shown) });
      await time.until(() => view?.phase === "playing");
      await time.advance(1500);

      const room = await restart(roomId, 2);
      await time.until(() => view.phase === "playing" && view.trial === 2, 20_000);
      await time.advance(1500);
      assert.deepEqual([view.seat, room.motion.player(seat).state.name, room.state.spectators], [seat, "Ada", 1]);
      assert.deepEqual([player.closed, watcher.closed], [undefined, undefined]);
      assert.deepEqual(
        Object.keys(player.sdk.state.shared.players.toJSON()).sort(),
        [...room.state.shared.players.keys()].sort(),
      );
    });
});
