import { BufferAttribute, BufferGeometry, Color, Group, Line, LineBasicMaterial, Points, PointsMaterial } from "three";
import type { Vec3 } from "../../../schema/vector.ts";
import { PALETTE, seatColour } from "../../app/kit/palette.ts";
import type { GameView } from "../../net/view.ts";
import { indexAt } from "./tape.ts";

/** What leaves a trail in a frame, and the seat whose colour it takes. */
export type Marks = (view: GameView) => { id: string; at: Vec3; seat: number }[];

export const BODIES: Marks = ({ bodies }) =>
  bodies.map(({ id, pose, holder }) => ({ id, at: pose.position, seat: holder }));
export const HANDS: Marks = ({ avatars }) =>
  avatars.flatMap((avatar) =>
    (["left", "right"] as const).map((hand) => ({
      id: hand + avatar.seat,
      at: avatar[hand].position,
      seat: avatar.seat,
    })),
  );

/** A dot for each frame that was shown, so that a stall or a jump stands out as a gap. */
export class Trails extends Group {
  readonly #trails: { frames: GameView[]; geometry: BufferGeometry }[];

  constructor(frames: GameView[], marks: Marks) {
    super();
    const paths = new Map<string, { frames: GameView[]; places: number[]; colours: number[] }>();
    const colour = new Color();
    for (const frame of frames) {
      for (const { id, at, seat } of marks(frame)) {
        const path = paths.get(id) ?? paths.set(id, { frames: [], places: [], colours: [] }).get(id)!;
        path.frames.push(frame);
        path.places.push(at.x, at.y, at.z);
        path.colours.push(...colour.set(seat ? seatColour(seat) : PALETTE.gold));
      }
    }
    const look = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false, fog: false };
    this.#trails = [...paths.values()].map(({ frames, places, colours }) => {
      const geometry = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(new Float32Array(places), 3))
        .setAttribute("color", new BufferAttribute(new Float32Array(colours), 3));
      this.add(new Line(geometry, new LineBasicMaterial(look)));
      this.add(new Points(geometry, new PointsMaterial({ ...look, size: 4, sizeAttenuation: false })));
      return { frames, geometry };
    });
    this.renderOrder = 1;
  }

  /** Shows the stretch that leads up to `timeMs`. */
  show(timeMs: number, lengthMs: number): void {
    for (const { frames, geometry } of this.#trails) {
      const first = indexAt(frames, timeMs - lengthMs);
      geometry.setDrawRange(first, lengthMs > 0 ? indexAt(frames, timeMs) - first + 1 : 0);
    }
  }
}
