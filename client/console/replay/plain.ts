import { GridHelper, HemisphereLight } from "three";
import { vec } from "../../../schema/vector.ts";
import type { SceneDefinition } from "../../app/scenes/scene.ts";
import { PALETTE } from "../../three/kit/palette.ts";

/** A bare floor for the avatars and trails: for what the server knew, and for a room that is not one of our games. */
export const plainScene: SceneDefinition = {
  instructions: [],
  create({ root }) {
    root.add(new GridHelper(12, 12, PALETTE.steel, PALETTE.slate), new HemisphereLight("white", PALETTE.slate, 3));
    return {
      stand: (seat, { avatars }) => avatars.find((avatar) => avatar.seat === seat)!.head,
      controls: () => ({ mode: "drive" }),
      overview: { position: vec(0, 2.8, 4), target: vec(0, 1, 0) },
      update: () => undefined,
      hud: () => [],
      results: () => [],
    };
  },
};
