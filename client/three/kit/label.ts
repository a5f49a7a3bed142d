import { Sprite, SpriteMaterial } from "three";
import { FONT, PALETTE } from "./palette.ts";
import { painted } from "./place.ts";

export interface LabelOptions {
  /** Of the first line, with its margins. Further lines are smaller. Default 0.12. */
  heightM?: number;
  colour?: string;
  /** Default: dark glass. `transparent` gives bare text. */
  background?: string;
  /** Drawn over whatever is in front of it. Default false. */
  onTop?: boolean;
}

const LINE_PX = 80;
const DETAIL_PX = 52;
const MARGIN_PX = 28;
const WIDEST_PX = 1400;
const fontOf = (line: number): string => (line === 0 ? `650 50px ${FONT}` : `500 36px ${FONT}`);
/** It is made on first use, so that this module can be imported where there is no document. */
let ruler: CanvasRenderingContext2D | undefined;

/** Text that faces the viewer. It is redrawn only when it changes, and hidden while it is empty. */
export class Label extends Sprite {
  #drawn = { text: "", background: "" };

  constructor(
    public text = "",
    readonly options: LabelOptions = {},
  ) {
    super(new SpriteMaterial({ depthWrite: false, depthTest: !options.onTop, fog: false }));
    this.renderOrder = options.onTop ? 20 : 5;
    this.set(text);
  }

  /** `text` may have several lines. */
  set(text: string, background = this.options.background ?? "#101a24d9"): this {
    this.text = text;
    this.material.visible = text !== "";
    if (text === "" || (text === this.#drawn.text && background === this.#drawn.background)) return this;
    this.#drawn = { text, background };
    const { heightM = 0.12, colour = PALETTE.paper } = this.options;
    const lines = text.split("\n");
    const measurer = (ruler ??= document.createElement("canvas").getContext("2d")!);
    const widths = lines.map((line, i) => Object.assign(measurer, { font: fontOf(i) }).measureText(line).width);
    const width = Math.ceil(Math.min(WIDEST_PX, Math.max(...widths)) + 2 * MARGIN_PX);
    const height = LINE_PX + (lines.length - 1) * DETAIL_PX;
    const paint = (pen: CanvasRenderingContext2D): void => {
      pen.fillStyle = background;
      pen.roundRect(1, 1, width - 2, height - 2, 30);
      pen.fill();
      Object.assign(pen, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
      lines.forEach((line, i) => {
        pen.font = fontOf(i);
        pen.fillText(line, width / 2, LINE_PX / 2 + 2 + i * DETAIL_PX + (i > 0 ? 3 : 0), WIDEST_PX);
      });
    };
    const { map } = this.material;
    const canvas = map?.image as HTMLCanvasElement | undefined;
    // A new canvas costs several times what its text does, and a count or a clock seldom changes its size.
    if (canvas?.width === width && canvas.height === height) {
      const pen = canvas.getContext("2d")!;
      pen.clearRect(0, 0, width, height);
      pen.beginPath();
      paint(pen);
      map!.needsUpdate = true;
    } else {
      map?.dispose();
      this.material.needsUpdate = !map;
      this.material.map = painted(width, height, paint);
    }
    this.scale.set((heightM * width) / LINE_PX, (heightM * height) / LINE_PX, 1);
    return this;
  }
}
