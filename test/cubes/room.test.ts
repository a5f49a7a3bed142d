import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { CubesRoom } from "../../index.ts";
import { drive, loadKit, openMatch, VirtualTime } from "../../loadtest/index.ts";
import { MESSAGE } from "../../schema/messages.ts";

const kit = await loadKit("cubes");

describe("the cubes room", () => {
  let time;
  beforeEach(async () => (time = await VirtualTime.start({ cubes: CubesRoom })));
  afterEach(() => time.stop());

  async function framesInOneSecond({ session }) {
    let count = 0;
    await time.advance(2000);
    session.room.onMessage(MESSAGE.samples, () => count++);
    await time.advance(1000);
    return count;
  }

  it("sends a frame at every tick under the paper's netcode, and at every fourth under ours", async () => {
    const { room, clients } = await openMatch(time, "cubes", kit, { seed: 1, links: [20, 20] });
    room.trials.automatic = false;
    clients.forEach((client, i) => drive(client, kit.bot(new Random(i))));
    const ours = await framesInOneSecond(clients[0]);
    room.configure({ netcode: "reference" });
    const papers = await framesInOneSecond(clients[0]);
    assert.ok(Math.abs(ours - 30) <= 2 && Math.abs(papers - 120) <= 2, `${ours} and ${papers}`);
  });

  it("does not simulate for a lobby in which nobody moves", async () => {
    const { clients } = await openMatch(time, "cubes", kit, { seed: 1, netcode: "reference" });
    assert.ok((await framesInOneSecond(clients[0])) <= 1);
  });
});
