// The rooms that docs/authority.md builds for scoring and serving do what it says.
import assert from "node:assert/strict";
import { Session } from "../../client/net/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { vec } from "../../schema/vector.ts";
import { sample } from "../support/samples.ts";
import { Puppet } from "../support/table.ts";

describe("the guide's room", () => {
  let time;
  afterEach(() => time.stop());

  async function join(room) {
    time = await VirtualTime.start({ room });
    const session = await time.wait(time.client().joinOrCreate("room").then(Session.open));
    const player = new Puppet(session, vec(0, 0, 0), 72);
    await time.advance(1000);
    return player;
  }

  it("counts a basket, and puts the ball back", async () => {
    const player = await join((await sample("Scoring")).HoopRoom);
    player.grip = true;
    await time.advance(500);
    player.throwAt(vec(3, 2, 0), 1);
    await time.advance(2000);
    const { baskets, scorer } = player.session.room.state;
    assert.deepEqual([baskets, scorer, player.seen.position.x], [1, 1, 0]);
  });

  it("serves to the player who asks", async () => {
    const player = await join((await sample("Serving, giving and locking")).ServeRoom);
    assert.ok(player.seen.locked);
    player.session.room.send("serve");
    player.catchWithin(0.7);
    await time.advance(2000);
    assert.equal(player.seen.holder, 1);
  });
});
