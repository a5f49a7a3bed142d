import { FONT, PALETTE, seatColour } from "../../three/kit/palette.ts";
import type { Point, SeenThrow } from "./recorded.ts";

export const PICTURE = { width: 880, height: 440 };
const FLOOR_PX = PICTURE.height - 44;
/** The room around all that is drawn. */
const MARGIN_M = 0.35;
/** A step that is longer than this is marked as a jump. */
export const JUMP_M = 0.3;

type Project = (point: Point) => [x: number, y: number];

/** One scale for all the throws, at which the whole of each fits. */
export function projection(throws: SeenThrow[]): Project {
  const points = throws.flatMap(({ frames }) =>
    frames.flatMap(({ body, people }) => [body, ...people.map(({ head }) => head)]),
  );
  const alongM = points.map(([along]) => along);
  const [leftM, rightM] = [Math.min(...alongM), Math.max(...alongM)];
  const topM = Math.max(...points.map(([, heightM]) => heightM));
  const scale = Math.min(PICTURE.width / (rightM - leftM + 2 * MARGIN_M), FLOOR_PX / (topM + MARGIN_M));
  return ([along, heightM]) => [PICTURE.width / 2 + (along - (leftM + rightM) / 2) * scale, FLOOR_PX - heightM * scale];
}

/** Draws a throw from the side as it stood at `atS`, with a dot for each frame of its flight so far. */
export function drawThrow(pen: CanvasRenderingContext2D, { frames, step }: SeenThrow, atS: number, at: Project): void {
  const index = Math.max(
    0,
    frames.findLastIndex((frame) => frame.atS <= atS),
  );
  const metre = at([1, 0])[0] - at([0, 0])[0];
  const line = (colour: string, widthM: number, ...points: Point[]): void => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: widthM * metre, lineCap: "round", lineJoin: "round" });
    pen.beginPath();
    for (const point of points) pen.lineTo(...at(point));
    pen.stroke();
  };
  const dot = (colour: string, radiusM: number, point: Point): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(...at(point), radiusM * metre, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.reset();
  Object.assign(pen, { fillStyle: PALETTE.slate, font: `26px ${FONT}`, textAlign: "center" });
  pen.fillRect(0, FLOOR_PX, PICTURE.width, PICTURE.height);

  // Only the head and the hand were recorded. The rest of each figure hangs from them.
  const { body, people } = frames[index]!;
  people.forEach(({ head, hand }, i) => {
    const [x, y] = head;
    const colour = seatColour(i + 2);
    line(colour, 0.09, [x - 0.13, 0.05], [x, y / 2], [x + 0.13, 0.05]);
    line(colour, 0.2, [x, y / 2 + 0.05], [x, y - 0.27]);
    line(colour, 0.07, [x, y - 0.27], hand);
    dot(colour, 0.12, head);
    pen.fillStyle = PALETTE.mist;
    pen.fillText(i === 0 ? "Thrower" : "Catcher", at([x, 0])[0], FLOOR_PX + 31);
  });

  for (const frame of frames.slice(0, index)) if (frame.holder === "nobody") dot(PALETTE.mist, 0.014, frame.body);
  if (step.lengthM > JUMP_M && index >= step.frame) {
    pen.setLineDash([10, 14]);
    line(PALETTE.flame, 0.03, frames[step.frame - 1]!.body, frames[step.frame]!.body);
  }
  dot(PALETTE.gold, 0.11, body);
}
