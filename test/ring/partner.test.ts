import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { START } from "../../rooms/ring/rules/layout.ts";
import { handWithTip } from "../../gamekit/stylus.ts";
import { Mover } from "../../gamekit/bots/figure.ts";
import { drive, openMatch } from "../../loadtest/index.ts";
import { IDENTITY, ORIGIN } from "../../schema/pose.ts";
import { distance, vec } from "../../schema/vector.ts";
import { beside, kit, usePair } from "./pair.ts";

/** Someone at a screen, who presses and then leads the way at their own speed, heedless of the force. */
function leader(speedMps) {
  const tip = new Mover(beside(START, 1, 0.02), speedMps, 0.15);
  const way = [vec(-0.35, 1.26, 0), vec(0.35, 1.26, 0), vec(0.35, 0.915, 0)].map((at) => beside(at, 1, -0.035));
  let heldFrames = 0;
  return {
    act({ phase, ring }) {
      if (ring.holders.length > 0) heldFrames++;
      if (way.length > 1 && distance(tip.position, way[0]) < 0.005) way.shift();
      const goal = heldFrames > 36 ? way[0] : beside(START, 1, phase === "playing" ? -0.035 : 0.02);
      return { head: ORIGIN, left: { pose: ORIGIN }, right: { pose: handWithTip(tip.step(goal), IDENTITY) } };
    },
  };
}

describe("the ring's bot as a person's partner", () => {
  const pair = usePair();

  for (const [preset, speedMps] of [
    ["ring-0", 0.3],
    ["ring-30-200", 0.2],
    ["ring-30-400", 0.1],
  ]) {
    it(`follows one who leads at ${speedMps} m/s under ${preset}`, async () => {
      const { room, clients } = await openMatch(pair.time, "ring", kit, { preset, seed: 1 });
      drive(clients[0], leader(speedMps));
      drive(clients[1], kit.bot(new Random(1)));
      await pair.time.until(() => room.state.phase === "results" || room.state.drops > 0, 40_000);
      assert.deepEqual([room.state.completed, room.state.drops], [true, 0]);
    });
  }
});
