// What one frame shows of the extinguisher.
import type { GameView } from "../../api/client.ts";
import { EXTINGUISHER } from "./rules/layout.ts";

/** With its centre this low, some part of the extinguisher is on the floor or within 3 cm of it. */
const FLOOR_M = Math.hypot(EXTINGUISHER.radiusM, EXTINGUISHER.heightM / 2) + 0.03;

export const holderIn = (frame: GameView | undefined): number => frame?.bodies[0]?.holder ?? 0;

export const onFloor = ({ bodies: [body] }: GameView): boolean => body?.holder === 0 && body.pose.position.y <= FLOOR_M;
