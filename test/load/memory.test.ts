import assert from "node:assert/strict";
import { TypeContext } from "@colyseus/schema";
import { lagroomRooms } from "../../index.ts";
import { loadKit, openMatch, VirtualTime } from "../../loadtest/index.ts";

describe("bots that come and go", () => {
  it("leave none of their classes in Colyseus's process-wide list", async () => {
    const kit = await loadKit("fire");
    const time = await VirtualTime.start(lagroomRooms());
    try {
      const { size } = TypeContext.inheritedTypes;
      const { clients } = await openMatch(time, "fire", kit, {});
      assert.equal(clients[0].state.game, "fire");
      assert.equal(TypeContext.inheritedTypes.size, size);
    } finally {
      await time.stop();
    }
  });
});
