import { Color, Group, Mesh, TorusGeometry } from "three";
import { Vec3 } from "../../../api/schema.ts";
import {
  blobShadow,
  finish,
  Label,
  nameOf,
  PALETTE,
  place,
  type SceneContext,
  seatColour,
  Shapes,
} from "../../../api/three.ts";
import { RING, sideOf, TABLE } from "../rules/layout.ts";
import { RIM } from "../rules/rim.ts";
import type { RingView } from "../client.ts";

const [FREE, CARRIED, WAITING] = [PALETTE.gold, PALETTE.held, PALETTE.flame].map((colour) => new Color(colour));

/** The ring, with marks where each is to press, its shadow, and the notice of a wait. */
export class Ring extends Group {
  readonly #material = finish("gloss", PALETTE.gold);
  readonly #ring = new Mesh(new TorusGeometry(RING.radiusM, RING.tubeM, 16, 48).rotateX(Math.PI / 2), this.#material);
  readonly #shadow = blobShadow(0.17);
  readonly #notice = new Label("", { heightM: 0.06, onTop: true });
  readonly #marks = [1, 2].map((seat) =>
    new Shapes().ring(0.02, 0.003, [0, 0, 0], seatColour(seat), { turn: [Math.PI / 2, 0, 0] }).mesh("glow"),
  );
  #last: RingView | undefined;

  constructor(readonly context: SceneContext) {
    super();
    this.#marks.forEach((mark, i) => (mark.name = `mark${i + 1}`));
    this.add(this.#ring, this.#shadow, this.#notice, ...this.#marks);
  }

  update(view: RingView): void {
    const { pose, holders, waiting } = view.ring;
    const { x, y, z } = pose.position;
    const carried = holders.length > 0;
    place(this.#ring, pose);
    this.#material.color.copy(carried ? CARRIED! : FREE!);
    if (waiting) this.#material.color.lerpColors(FREE!, WAITING!, 0.7 + 0.3 * Math.sin(view.nowMs / 160));
    this.#shadow.position.set(x, y > TABLE.topM ? TABLE.topM : 0, z);
    this.#marks.forEach((mark, i) => {
      mark.visible = !carried && y > TABLE.topM;
      mark.position.copy(Vec3.addScaled(pose.position, sideOf(i + 1), RIM.radiusM - 0.006));
    });
    const whom = waiting && (waiting.seat === view.seat ? "your link" : nameOf(view, waiting.seat));
    const heading = this.context.blind ? "Keep hold" : `Waiting for ${whom}`;
    this.#notice.set(waiting ? `${heading}\nIt drops in ${Math.ceil(waiting.leftS)} s` : "");
    this.#notice.position.set(x, y + 0.16, z);

    const last = this.#last ?? view;
    this.#last = view;
    if (carried && last.ring.holders.length === 0) this.context.sound.play("catch", pose.position, 0.6);
    if (view.drops > last.drops) this.context.sound.play("clang", pose.position);
  }
}
