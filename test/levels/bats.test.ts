import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { readMotion } from "../../schema/shared.ts";
import { add, vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";

const round = { radiusM: 0.04, heightM: 1 };
const forms = {
  capsule: { capsule: round },
  cylinder: { cylinder: round },
  compound: {
    parts: [
      { form: { capsule: { ...round, radiusM: 0.01 } } },
      { form: vec(0.2, 0.2, 0.08), position: vec(0, 0.4, 0) },
    ],
  },
};

describe("a bat that is held by its end", () => {
  const current = useTable();

  for (const [name, form] of Object.entries(forms))
    for (const twoHands of name === "capsule" ? [false, true] : [false])
      it(`strikes as a ${name}, in ${twoHands ? "two hands" : "one hand"}`, async () => {
        const { table } = current;
        table.physics = await rapierPhysics({
          boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
          shapes: { bat: { form }, ball: { form: 0.05, restitution: 0.5 } },
        });
        const [player] = [await table.join(0, 0, "3g"), await table.join(5, 0, "wifi-congested")];
        const hits = [];
        table.authority.on("hit", ({ id, other, body }) =>
          hits.push([id, other, Math.round(readMotion(body).velocity.z)]),
        );
        table.authority.add("bat", { position: add(player.hand, vec(0, 0.45, 0)), twoHands });
        await table.put(add(player.hand, vec(0, 0.85, -0.5)));
        player.grip = true;
        await table.time.advance(100);
        player.second = { hand: add(player.hand, vec(0, 0.2, 0)), grip: twoHands };
        await table.time.advance(1500);
        assert.equal(player.seen.bothHands ?? false, twoHands);
        player.script = () => {
          if (player.hand.z < -0.6) return;
          for (const each of [player, player.second]) each.hand = add(each.hand, vec(0, 0, -4 / 72));
        };
        await table.time.advance(1500);
        assert.deepEqual([hits, player.refusals], [[["ball", "bat", -6]], []]);
      });
});
