import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";

const physics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
  shapes: { dart: { form: 0.03 }, target: { form: 0.1, massKg: 0.02 } },
});

describe("a volley of darts", () => {
  const current = useTable();

  it("knocks away targets so light that the engine sends them faster than their maxSpeedMps", async () => {
    const { table } = current;
    table.physics = physics;
    const players = [await table.join(0, 8, "3g"), await table.join(3, 8, "3g")];
    const lanes = Array.from({ length: 24 }, (_, i) => i - 12);
    for (const x of lanes) {
      table.authority.add(`dart ${x}`, { kind: "dart", position: vec(x, 1.5, 0) });
      table.authority.add(`target ${x}`, { kind: "target", position: vec(x, 1.378, -3) });
    }
    await table.time.advance(3000);
    for (const x of lanes) table.authority.launch(`dart ${x}`, { velocity: vec(0, 0, -19) });
    await table.time.advance(2500);
    const unmoved = lanes.filter((x) => table.authority.read(`target ${x}`).position.z > -4);
    assert.deepEqual([unmoved, players.flatMap(({ refusals }) => refusals)], [[], []]);
  });

  it("lets a target that it has knocked fall faster than its maxSpeedMps", async () => {
    const { table } = current;
    table.physics = physics;
    const player = await table.join(0, 8, "3g");
    table.authority.add("dart", { position: vec(0, 20, 0) });
    table.authority.add("target", { position: vec(0, 19.878, -3), maxSpeedMps: 2 });
    await table.time.advance(3000);
    table.authority.launch("dart", { velocity: vec(0, 0, -19) });
    await table.time.until(() => table.authority.read("target").position.y < 1, 3500);
    assert.deepEqual(player.refusals, []);
  });
});
