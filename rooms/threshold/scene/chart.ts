import { Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { vec, Vec3 } from "../../../api/schema.ts";
import { FONT, painted, PALETTE, type Viewpoint } from "../../../api/three.ts";
import type { ThresholdRun, ThresholdView } from "../client.ts";

const AT = vec(0, 1.6, -0.45);
const [WIDTH_PX, HEIGHT_PX] = [900, 600];
const PLOT = { left: 96, right: WIDTH_PX - 36, top: 130, bottom: HEIGHT_PX - 76 };
const LINES = [PALETTE.teal, PALETTE.flame];

function paint(pen: CanvasRenderingContext2D, { answers, thresholdMs }: ThresholdRun): void {
  const { left, right, top, bottom } = PLOT;
  const tickMs = 10 * Math.ceil(Math.max(1, ...answers.map(({ levelMs }) => levelMs)) / 40);
  const x = (index: number): number => left + ((right - left) * (index + 0.5)) / answers.length;
  const y = (levelMs: number): number => bottom - ((bottom - top) * levelMs) / (4 * tickMs);
  const write = (text: string, atX: number, atY: number, textAlign: CanvasTextAlign, fillStyle: string): void =>
    Object.assign(pen, { textAlign, fillStyle }).fillText(text, atX, atY);
  const rule = (levelMs: number, fillStyle: string, thickPx: number): void =>
    Object.assign(pen, { fillStyle }).fillRect(left, y(levelMs) - thickPx / 2, right - left, thickPx);

  Object.assign(pen, { fillStyle: PALETTE.ink, font: `600 32px ${FONT}`, textBaseline: "middle", lineWidth: 4 });
  pen.fillRect(0, 0, WIDTH_PX, HEIGHT_PX);
  write("Length of the breaks, in ms", 28, 42, "left", PALETTE.paper);
  write("● noticed   ○ not noticed", 28, 86, "left", PALETTE.steel);
  write(`Answers 1 to ${answers.length}, on two staircases`, (left + right) / 2, bottom + 42, "center", PALETTE.steel);
  for (let levelMs = 0; levelMs <= 4 * tickMs; levelMs += tickMs) {
    rule(levelMs, PALETTE.slate, 2);
    write(String(levelMs), left - 12, y(levelMs), "right", PALETTE.steel);
  }
  if (thresholdMs !== undefined) {
    rule(thresholdMs, PALETTE.gold, 5);
    write(`— threshold, ${Math.round(thresholdMs)} ms`, right, 86, "right", PALETTE.gold);
  }
  for (const staircase of new Set(answers.map((answer) => answer.staircase))) {
    const colour = (pen.strokeStyle = LINES[staircase % LINES.length]!);
    const steps = [...answers.entries()].filter(([, answer]) => answer.staircase === staircase);
    pen.beginPath();
    for (const [i, { levelMs }] of steps) pen.lineTo(x(i), y(levelMs));
    pen.stroke();
    for (const [i, { levelMs, felt }] of steps) {
      pen.beginPath();
      pen.arc(x(i), y(levelMs), 8, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: felt ? colour : PALETTE.ink }).fill();
      pen.stroke();
    }
  }
}

/** A board that shows a finished run's staircases. It hangs in the scene, so that a headset sees it too. */
export class Chart extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  /** From here a screen sees it square on, and low enough to clear the panel on a phone. */
  readonly viewpoint: Viewpoint = {
    position: Vec3.add(AT, vec(0, 0.1, 1.05)),
    target: Vec3.add(AT, vec(0, 0.1, 0)),
    fovDeg: 50,
    aspect: 1,
  };
  #trial: number | undefined;

  constructor() {
    super(new PlaneGeometry(0.9, 0.6), new MeshBasicMaterial({ fog: false, toneMapped: false }));
    this.name = "staircases";
    this.position.copy(AT);
  }

  update({ run, trial }: ThresholdView): void {
    this.visible = run !== undefined && run.answers.length > 0;
    if (!run || trial === this.#trial) return;
    this.#trial = trial;
    this.material.map?.dispose();
    this.material.map = painted(WIDTH_PX, HEIGHT_PX, (pen) => paint(pen, run));
    this.material.needsUpdate = true;
  }
}
