import assert from "node:assert/strict";
import { Playhead } from "../../../client/console/replay/playhead.ts";
import { BODIES, Trails } from "../../../client/console/replay/trails.ts";

describe("the replay's parts", () => {
  it("plays at its speed in either direction, stops at the ends, and starts again from the other", () => {
    const head = new Playhead(1000, 5000);
    const after = (realMs) => (head.advance(realMs), [head.timeMs, head.direction]);
    assert.deepEqual(after(100), [1000, 0]);
    head.speed = 2;
    head.play(1);
    assert.deepEqual(after(500), [2000, 1]);
    head.play(-1);
    assert.deepEqual(after(100), [1800, -1]);
    assert.deepEqual(after(9000), [1000, 0]);
    head.play(-1);
    assert.deepEqual(after(0), [5000, -1]);
  });

  it("trails the frames that lead up to the present, and none after it", () => {
    const body = (x) => ({ id: "ball", holder: 0, pose: { position: { x, y: 0, z: 0 } } });
    const trails = new Trails([0, 1, 2, 3, 4].map((x) => ({ nowMs: x * 100, bodies: [body(x)] })) as any, BODIES);
    const drawn = (timeMs, lengthMs) => {
      trails.show(timeMs, lengthMs);
      const { drawRange, attributes } = (trails.children.find((child: any) => child.isPoints) as any).geometry;
      return Array.from({ length: drawRange.count }, (_, i) => attributes.position.getX(drawRange.start + i));
    };
    assert.deepEqual([drawn(350, 150), drawn(100, Infinity), drawn(400, 0)], [[2, 3], [0, 1], []]);
  });
});
