import { type BufferGeometry, Group, LatheGeometry, Mesh, SplineCurve, Vector2 } from "three";
import { forward, rotate } from "../../../schema/pose.ts";
import { gripBit, type Hand, HANDS } from "../../../schema/tracks.ts";
import { vec } from "../../../schema/vector.ts";
import type { AvatarView } from "../../net/view.ts";
import { Label } from "./label.ts";
import { easing, shortest } from "./motion.ts";
import { PALETTE, seatColour } from "./palette.ts";
import { place } from "./place.ts";
import { blobShadow } from "./room.ts";
import { finish, Shapes, type Triple } from "./shapes.ts";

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

/** A glove, thumb up and fingers along -z, as it holds a controller. */
export function glove(hand: Hand, colour: string, closed: boolean): BufferGeometry {
  const side = hand === "right" ? 1 : -1;
  const at = (x: number, y: number, z: number): Triple => [x * side, y, z];
  const shapes = new Shapes()
    .box([0.032, 0.085, 0.09], at(0.035, 0, 0.025), colour, { roundM: 0.015 })
    .cylinder([0.036, 0.033, 0.035], at(0.035, -0.003, 0.085), PALETTE.paper, { turn: [Math.PI / 2, 0, 0] })
    .rod([at(0.025, 0.03, 0.04), at(0.005, 0.052, 0.012), at(-0.008, closed ? 0.05 : 0.066, -0.018)], 0.0115, colour);
  [0.07, 0.078, 0.072, 0.056].forEach((lengthM, finger) => {
    const y = 0.031 - finger * 0.021;
    const curl = closed
      ? [at(0.016, y, -0.045), at(-0.014, y, -0.035), at(-0.02, y, -0.012)]
      : [at(0.031, y * 1.1, -0.015 - lengthM * 0.55), at(0.016, y * 1.2, -0.015 - lengthM)];
    shapes.rod([at(0.036, y, -0.015), ...curl], 0.0102, colour);
  });
  return shapes.geometry();
}

/** A player: head, torso, hands and name. */
export class AvatarModel extends Group {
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

  update(avatar: AvatarView, name: string, stepS: number, show: { body: boolean } & Record<Hand, boolean>): void {
    const { position, rotation } = avatar.head;
    this.#head.visible = this.#torso.visible = this.#name.visible = show.body;
    this.#shadow.position.set(position.x, 0, position.z);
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
}
