import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineSegments,
  LineBasicMaterial,
  Points,
  PointsMaterial,
} from "three";
import { JumpDetector } from "../../../netcode/avatar/jumps.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import { PALETTE, seatColour } from "../../three/kit/palette.ts";
import type { AvatarView, GameView } from "../../net/view.ts";
import { indexAt } from "./tape.ts";

/** What leaves a trail in each frame, the seat whose colour it takes, and whether it got there by a jump. */
export type Marks = (frames: GameView[]) => { id: string; at: Vec3; seat: number; jumped?: boolean }[][];

export const BODIES: Marks = (frames) =>
  frames.map(({ bodies }) => bodies.map(({ id, pose, holder }) => ({ id, at: pose.position, seat: holder })));

export const HANDS: Marks = (frames) => {
  const detectors: JumpDetector[] = [];
  const newest: AvatarView[] = [];
  return frames.map(({ avatars, nowMs }) =>
    avatars.flatMap((avatar) => {
      const { seat } = avatar;
      // The server's frames repeat an avatar until its next sample, which would make each step look sudden.
      if (newest[seat] === avatar) return [];
      newest[seat] = avatar;
      const jumps = (detectors[seat] ??= new JumpDetector()).next(nowMs, avatar, false);
      return (["left", "right"] as const).map((hand) => ({
        id: hand + seat,
        at: avatar[hand].position,
        seat,
        jumped: jumps[hand] !== undefined,
      }));
    }),
  );
};

/** A dot for each frame that was shown, so that a stall or a jump stands out as a gap. No line joins a teleport's ends. */
export class Trails extends Group {
  readonly #trails: { frames: GameView[]; dots: BufferGeometry; lines: BufferGeometry }[];

  constructor(frames: GameView[], marks: Marks) {
    super();
    const paths = new Map<string, { frames: GameView[]; places: number[]; colours: number[]; joins: number[] }>();
    const colour = new Color();
    for (const [index, marked] of marks(frames).entries()) {
      for (const { id, at, seat, jumped } of marked) {
        const path = paths.get(id) ?? paths.set(id, { frames: [], places: [], colours: [], joins: [] }).get(id)!;
        const dot = path.frames.push(frames[index]!) - 1;
        if (dot > 0) path.joins.push(jumped ? dot : dot - 1, dot);
        path.places.push(at.x, at.y, at.z);
        path.colours.push(...colour.set(seat ? seatColour(seat) : PALETTE.gold));
      }
    }
    const look = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false, fog: false };
    this.#trails = [...paths.values()].map(({ frames, places, colours, joins }) => {
      const dots = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(new Float32Array(places), 3))
        .setAttribute("color", new BufferAttribute(new Float32Array(colours), 3));
      const lines = dots.clone().setIndex(joins);
      this.add(new LineSegments(lines, new LineBasicMaterial(look)));
      this.add(new Points(dots, new PointsMaterial({ ...look, size: 4, sizeAttenuation: false })));
      return { frames, dots, lines };
    });
    this.renderOrder = 1;
  }

  /** Shows the stretch that leads up to `timeMs`. */
  show(timeMs: number, lengthMs: number): void {
    for (const { frames, dots, lines } of this.#trails) {
      const first = indexAt(frames, timeMs - lengthMs);
      const steps = indexAt(frames, timeMs) - first;
      dots.setDrawRange(first, lengthMs > 0 ? steps + 1 : 0);
      lines.setDrawRange(2 * first, 2 * steps);
    }
  }
}
