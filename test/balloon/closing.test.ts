import assert from "node:assert/strict";
import { scheduler } from "../../core/scheduler.ts";
import { CENTRES, contestOf } from "../../rooms/balloon/rules/layout.ts";
import { handWithTip } from "../../gamekit/stylus.ts";
import { BalloonRoom } from "../../index.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { openMatch } from "../../loadtest/simulate/match.ts";
import { ANSWER } from "../../schema/contest.ts";
import { ORIGIN } from "../../schema/pose.ts";
import { ZERO } from "../../schema/vector.ts";

const kit = await loadKit("balloon");

describe("a balloon trial that stays open for a stalling link", () => {
  let time;
  beforeEach(async () => (time = await VirtualTime.start({ balloon: BalloonRoom })));
  afterEach(() => time.stop());

  async function scoreOfPushAt(pushS) {
    const { room, clients } = await openMatch(time, "balloon", kit, { seed: 1, links: [{}] });
    const [[client], id] = [clients, contestOf(false, 1)];
    const stop = scheduler.every(50, () => {
      const { trial, startAtMs, shared } = room.state;
      const atS = trial > 0 ? (room.motion.nowMs - startAtMs) / 1000 : 0;
      if (atS > 27 && atS < 29) return;
      const pushed = atS > pushS;
      const pose = handWithTip(pushed ? CENTRES[0] : ZERO, ORIGIN.rotation);
      client.frame(time.nowMs, { head: ORIGIN, left: { pose: ORIGIN }, right: { pose } });
      const serial = shared.contests.get(id)?.serial;
      if (pushed && serial) client.session.room.send(ANSWER, { id, serial, round: 0, reactionMs: 1000 });
    });
    client.ready();
    await time.advance(40_000);
    stop();
    assert.equal(room.state.phase, "results");
    return room.state.scores[0];
  }

  it("counts a push in time", async () => assert.equal(await scoreOfPushAt(29.8), 1));
  it("does not count a push after the buzzer", async () => assert.equal(await scoreOfPushAt(30.6), 0));
});
