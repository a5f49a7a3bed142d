import { Group } from "three";
import { blobShadow, finish, Label, PALETTE, place, Shapes } from "../../../api/three.ts";
import { CUBE, MARK, NEAR_M, PADS, TRAVEL_M } from "../rules/cube.ts";
import type { ThresholdView } from "../client.ts";

const RAIL_M = MARK.y - CUBE.sideM / 2;
const LENGTH_M = 2 * TRAVEL_M + CUBE.sideM + 0.06;

/** The cube on its rail, the bar that counts an interval down, and the answer pads. */
export class Rig extends Group {
  readonly #cube = new Shapes().box([CUBE.sideM, CUBE.sideM, CUBE.sideM], [0, 0, 0], "#fff", { roundM: 0.008 }).mesh();
  readonly #material = finish("gloss", PALETTE.gold);
  readonly #bar = new Shapes().box([LENGTH_M, 0.012, 0.004], [LENGTH_M / 2, 0, 0], PALETTE.teal).mesh("glow");
  readonly #pads = new Group();

  constructor() {
    super();
    const bench = new Shapes()
      .box([0.5, RAIL_M - 0.04, 0.16], [MARK.x, (RAIL_M - 0.04) / 2, 0], PALETTE.steel)
      .grounded()
      .box([LENGTH_M + 0.04, 0.04, 0.26], [MARK.x, RAIL_M - 0.02, 0], PALETTE.slate, { roundM: 0.008 })
      .box([CUBE.sideM + 2 * NEAR_M.held, 0.002, 0.24], [MARK.x, RAIL_M, 0], PALETTE.teal);
    const along = { turn: [0, 0, -Math.PI / 2] } as const;
    const push = new Shapes()
      .cylinder([0.009, 0.009, 0.08], [-CUBE.sideM / 2 - 0.08, 0, 0], PALETTE.flame, along)
      .cylinder([0, 0.024, 0.04], [-CUBE.sideM / 2 - 0.02, 0, 0], PALETTE.flame, along);
    this.#cube.name = "cube";
    this.#cube.material = this.#material;
    this.#cube.add(push.mesh());
    this.#bar.position.set(MARK.x - LENGTH_M / 2, RAIL_M - 0.02, 0.131);
    // They are alike, so that neither answer invites more than the other.
    for (const [text, { x, y, z }] of [
      ["Yes", PADS.yes],
      ["No", PADS.no],
    ] as const) {
      const label = new Label(text, { heightM: 0.055, background: "transparent", onTop: true });
      label.position.set(x, y, z);
      this.#pads.add(new Shapes().sphere(PADS.radiusM, [x, y, z], PALETTE.slate).mesh("gloss"), label);
    }
    this.add(bench.mesh(), blobShadow(0.45), this.#cube, this.#bar, this.#pads);
  }

  update({ bodies: [cube], held, progress, step, phase }: ThresholdView): void {
    if (cube) place(this.#cube, cube.pose);
    this.#material.color.set(held ? PALETTE.held : PALETTE.gold);
    this.#bar.visible = progress > 0;
    this.#bar.scale.x = Math.max(progress, 0.001);
    this.#pads.visible = step === "answer" && phase === "playing";
  }
}
