import assert from "node:assert/strict";
import { HANDS, Trails } from "../../../client/console/replay/trails.ts";
import { IDENTITY } from "../../../schema/pose.ts";
import { vec } from "../../../schema/vector.ts";

describe("a replay's trail", () => {
  it("joins a walk's steps, and not the two ends of a teleport", () => {
    const frames = Array.from({ length: 20 }, (_, i) => {
      const pose = { position: vec(0.02 * i + (i < 10 ? 0 : 3), 1, 0), rotation: IDENTITY };
      return { nowMs: 14 * i, avatars: [{ seat: 1, head: pose, left: pose, right: pose, buttons: 0 }] };
    });
    const trails = new Trails(frames, HANDS);
    trails.show(1000, 1000);
    const { index, attributes, drawRange } = trails.children.find((child) => child.isLineSegments).geometry;
    const x = (end) => attributes.position.getX(index.getX(drawRange.start + end));
    let drawnM = 0;
    for (let end = 0; end < drawRange.count; end += 2) drawnM += x(end + 1) - x(end);
    assert.equal(drawnM.toFixed(2), "0.36");
  });
});
