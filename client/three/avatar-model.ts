import { Group, LatheGeometry, Mesh, type Object3D, SplineCurve, Vector2 } from "three";
import { forward, rotate } from "../../schema/pose.ts";
import { gripBit, type Hand, HANDS } from "../../schema/tracks.ts";
import { vec } from "../../schema/vector.ts";
import type { AvatarView } from "../net/view.ts";
import { free } from "./free.ts";
import { glove } from "./kit/glove.ts";
import { Label } from "./kit/label.ts";
import { easing, shortest } from "./kit/motion.ts";
import { PALETTE, seatColour } from "./kit/palette.ts";
import { place } from "./kit/place.ts";
import { blobShadow } from "./kit/room.ts";
import { finish, Shapes } from "./kit/shapes.ts";

/** A head that moves this far in one frame has been teleported, and its shoulders turn with it at once. */
const TELEPORT_M = 0.35;
const NECK = vec(0, -0.13, 0.06);
const RIGHT = vec(1, 0, 0);
/** The torso's radius at each height below the neck. */
const TORSO = [
  [0, -0.72],
  [0.07, -0.7],
  [0.125, -0.62],
  [0.165, -0.45],
  [0.2, -0.24],
  [0.205, -0.15],
  [0.17, -0.08],
  [0.07, -0.035],
  [0, -0.03],
] as const;

/** What to show of an avatar in a frame. `body`, `left` and `right` are false for a part that would block the view. */
export interface AvatarShown extends Record<"body" | Hand, boolean> {
  /** For a name tag. It may be empty. */
  name: string;
  stepS: number;
  /** The height of the ground below the head, if there is any. */
  groundM: number | undefined;
}

/** An avatar. It stands at the world's origin, and puts its own parts in place. */
export interface AvatarLook extends Object3D {
  update(avatar: AvatarView, shown: AvatarShown): void;
}

/** A player: head, torso, hands and name. */
export class AvatarModel extends Group implements AvatarLook {
  readonly #head: Mesh;
  readonly #torso: Mesh;
  readonly #hands: Record<Hand, { open: Mesh; closed: Mesh }>;
  readonly #name = new Label("", { heightM: 0.13 });
  readonly #shadow = blobShadow(0.42);

  constructor(seat: number) {
    super();
    const colour = seatColour(seat);
    this.#head = new Shapes()
      .sphere([0.112, 0.128, 0.12], [0, 0, 0.06], PALETTE.paper)
      .sphere([0.124, 0.1, 0.131], [0, 0.046, 0.064], colour)
      .box([0.19, 0.088, 0.1], [0, 0, -0.03], PALETTE.ink, { roundM: 0.036 })
      .ring(0.114, 0.014, [0, 0.004, 0.066], PALETTE.slate)
      .sphere([0.014, 0.019, 0.006], [-0.04, 0.002, -0.079], "#c9fbff")
      .sphere([0.014, 0.019, 0.006], [0.04, 0.002, -0.079], "#c9fbff")
      .mesh("gloss");
    const outline = new SplineCurve(TORSO.map(([radiusM, y]) => new Vector2(radiusM, y))).getPoints(24);
    this.#torso = new Shapes()
      .add(new LatheGeometry(outline, 24).scale(1, 1, 0.66), [0, 0, 0], colour)
      .sphere([0.062, 0.115, 0.07], [-0.195, -0.19, 0], colour, { turn: [0, 0, -0.3] })
      .sphere([0.062, 0.115, 0.07], [0.195, -0.19, 0], colour, { turn: [0, 0, 0.3] })
      .cylinder([0.045, 0.05, 0.12], [0, 0.02, 0], PALETTE.slate)
      .ring(0.062, 0.018, [0, -0.035, 0], PALETTE.paper)
      .box([0.07, 0.045, 0.01], [0.075, -0.23, -0.123], PALETTE.paper, { turn: [0, -0.28, 0], roundM: 0.004 })
      .mesh();
    const skin = finish("matte");
    const pair = (hand: Hand): { open: Mesh; closed: Mesh } => ({
      open: new Mesh(glove(hand, colour, false), skin),
      closed: new Mesh(glove(hand, colour, true), skin),
    });
    this.#hands = { left: pair("left"), right: pair("right") };
    this.add(this.#head, this.#torso, this.#name, this.#shadow);
    for (const hand of HANDS) this.add(this.#hands[hand].open, this.#hands[hand].closed);
  }

  update(avatar: AvatarView, show: AvatarShown): void {
    const { name, stepS, groundM } = show;
    const { position, rotation } = avatar.head;
    this.#head.visible = this.#torso.visible = this.#name.visible = show.body;
    this.#shadow.visible = groundM !== undefined;
    this.#shadow.position.set(position.x, groundM ?? 0, position.z);
    for (const hand of HANDS) {
      const { open, closed } = this.#hands[hand];
      const gripping = (avatar.buttons & gripBit(hand)) !== 0;
      open.visible = show[hand] && !gripping;
      closed.visible = show[hand] && gripping;
      place(gripping ? closed : open, avatar[hand]);
    }
    if (!show.body) return;
    const jumped = this.#head.position.distanceTo(position) > TELEPORT_M;
    place(this.#head, avatar.head);
    this.#name.set(name).position.set(position.x, position.y + 0.3, position.z);
    // The shoulders follow the ears, which stay level however far the head nods.
    const ears = rotate(rotation, RIGHT);
    const turn = Math.atan2(-ears.z, ears.x) - this.#torso.rotation.y;
    this.#torso.rotation.y += shortest(turn) * (stepS > 0 && !jumped ? easing(7, stepS) : 1);
    this.#torso.position.copy(position).add(rotate(rotation, NECK));
    this.#torso.position.y -= 0.03 * Math.abs(forward(rotation).y);
  }

  override dispose(): void {
    super.dispose();
    free(this);
  }
}
