import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { FireRoom } from "../../index.ts";
import { drive, loadKit, openMatch, VirtualTime } from "../../loadtest/index.ts";
import { holderIn } from "../../rooms/fire/seen.ts";

const kit = await loadKit("fire");

describe("a catch that is missed in fire", () => {
  let time;
  beforeEach(async () => (time = await VirtualTime.start({ fire: FireRoom })));
  afterEach(() => time.stop());

  /** Plays until the first throw, which nobody grips in the air, has been picked up. `spoil` changes the input. */
  async function miss(spoil) {
    const { room, clients } = await openMatch(time, "fire", kit, { seed: 1, preset: "fire-4" });
    const frames = clients.map((client, i) => {
      const [bot, seen] = [kit.bot(new Random(i)), []];
      const act = (view) => {
        const input = structuredClone(bot.act(view));
        const inAir = view.bodies[0]?.mode === "flight" && view.bodies[0].pose.position.y > 0.3;
        if (inAir) input.right.grip = false;
        spoil(input, inAir);
        return input;
      };
      drive(client, { act }, { onFrame: (view) => view.phase === "playing" && seen.push(view) });
      return seen;
    });
    await time.until(() => room.state.throws + room.state.trackingDrops > 0);
    await time.until(() => frames.every((seen) => holderIn(seen.at(-1)) !== 0));
    const counts = ({ throws, drops, trackingDrops }) => ({ throws, drops, trackingDrops });
    assert.deepEqual(counts(kit.measure({ frames } as any)), counts(room.state));
    return counts(room.state);
  }

  it("is no drop if the catching hand was in a gap of tracking", async () => {
    const counts = await miss(({ right }, inAir) => (right.untracked = inAir));
    assert.deepEqual(counts, { throws: 0, drops: 0, trackingDrops: 1 });
  });

  it("is a drop if only a hand that was put aside is untracked, wherever that was last seen", async () => {
    const counts = await miss((input) => (input.left = { pose: input.right.pose, untracked: true, lost: true }));
    assert.deepEqual(counts, { throws: 1, drops: 1, trackingDrops: 0 });
  });
});
