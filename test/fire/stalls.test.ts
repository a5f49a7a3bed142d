import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { drive } from "../../loadtest/index.ts";
import { kits, useStage } from "../hostile/support.ts";

describe("fire on a saturated machine", () => {
  const stage = useStage();

  it("refuses no honest player when every message waits unread for 1.2 s in each 3", async () => {
    const players = [await stage.enter("fire", "create", "demo_fire", { bots: false, seed: 1 })];
    const [{ room }] = players;
    while (players.length < 3) players.push(await stage.enter("fire", "joinById", room.roomId));
    players.forEach((player, i) => drive(player, kits.fire.bot(new Random(i))));
    let unread;
    for (const { ref } of room.clients) {
      const { original } = shadow(
        ref,
        "emit",
        (...event) => unread?.push(() => original(...event)) ?? original(...event),
      );
    }
    for (let stalls = 0; stalls < 9; stalls++) {
      await stage.time.advance(1800);
      const events = (unread = []);
      await stage.time.advance(1200);
      unread = undefined;
      for (const emit of events) emit();
    }
    assert.ok([...room.state.shared.bodies.values()][0].tenure > 5, "The players have thrown and caught.");
    assert.deepEqual(
      players.flatMap(({ refusals }) => refusals),
      [],
    );
  });
});
