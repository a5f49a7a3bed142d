import assert from "node:assert/strict";
import fc from "fast-check";
import { avatarTrack } from "../../schema/index.ts";
import { fromTurn, turnBetween } from "../../schema/pose.ts";
import { distance, length, vec } from "../../schema/vector.ts";

const SEED = { seed: 1 };
const real = (most) => fc.double({ min: -most, max: most, noNaN: true });
const vector = (most) => fc.tuple(real(most), real(most), real(most)).map((parts) => vec(...parts));
const pose = fc.record({ position: vector(100), rotation: vector(4).map(fromTurn) });

describe("the wire format", () => {
  it("carries any pose within 1 mm and 0.25 degrees", () => {
    const property = fc.property(pose, (head) => {
      const sent = avatarTrack.unpack(avatarTrack.pack({ head, left: head, right: head, buttons: 0 })).head;
      assert.ok(distance(sent.position, head.position) <= 0.001);
      assert.ok((length(turnBetween(sent.rotation, head.rotation)) * 180) / Math.PI <= 0.25);
    });
    fc.assert(property, { ...SEED, numRuns: 3000 });
  });
});
