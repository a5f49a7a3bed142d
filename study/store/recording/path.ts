// The few places in a view that an analysis needs. Unpacking whole views for them would take most of a report's time.
import { z } from "zod";

export const PATH_MS = 100;

export type Triple = [x: number, y: number, z: number];

/** Where a seat was shown its own head and hands and the shared bodies, and the force on its stylus. */
export interface PathMessage {
  head?: Triple;
  left?: Triple;
  right?: Triple;
  force?: Triple;
  bodies: { id: string; at: Triple; holder: number }[];
}

const vector = z.object({ x: z.number(), y: z.number(), z: z.number() }).transform(({ x, y, z }): Triple => [x, y, z]);
const place = z.object({ position: vector }).transform(({ position }) => position);
const view = z.object({
  avatars: z.array(z.object({ seat: z.int(), head: place, left: place, right: place })).default([]),
  bodies: z.array(z.object({ id: z.string().max(100), pose: place, holder: z.int() })).default([]),
  force: vector.optional(),
});

/** A frame is a page's word, so one that makes no sense has no path. */
export function pathOf(seat: number, frame: unknown): PathMessage | undefined {
  const { data } = view.safeParse(frame);
  if (!data) return undefined;
  const { head, left, right } = data.avatars.find((avatar) => avatar.seat === seat) ?? {};
  const bodies = data.bodies.map(({ id, pose, holder }) => ({ id, at: pose, holder }));
  return { head, left, right, force: data.force, bodies };
}
