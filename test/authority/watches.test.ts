import assert from "node:assert/strict";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { decodeTrack } from "../../schema/track-ids.ts";
import { vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";

describe("reports on a flight", () => {
  const current = useTable();

  /** How many reports the server gets from an idle player behind the thrower, and from one far off. */
  async function reports(zone) {
    const { table } = current;
    const [thrower, ...others] = [await table.join(0, 0), await table.join(1.5, 0), await table.join(9, 9)];
    if (zone) table.authority.addZone("goal", zone);
    await table.give(thrower);
    const { intake } = MotionPlugin.of(table.room);
    const [accept, seats] = [intake.acceptBodySample, []];
    intake.acceptBodySample = (player, sample) => {
      if (decodeTrack(sample.track).kind === "watch") seats.push(player.seat);
      return accept(player, sample);
    };
    thrower.throwAt(vec(-2, 0, 0));
    await table.time.until(() => table.puppets.every(({ seen }) => seen.mode === "rest"));
    return others.map(({ seat }) => seats.filter((it) => it === seat).length);
  }

  it("are few from an idle player, and none from a far one", async () => {
    const [idle, far] = await reports();
    assert.ok(idle > 0 && idle < 25, `${idle} reports`);
    assert.equal(far, 0);
  });

  it("come from everyone at every turn in a room with a zone", async () => {
    for (const count of await reports({ min: vec(-1, 0, -1), max: vec(0, 1, 1) }))
      assert.ok(count > 25, `${count} reports`);
  });
});
