import TinySDF from "@mapbox/tiny-sdf";
import type { FontFamilies } from "@pmndrs/uikit";
import { FONT } from "../../three/kit/palette.ts";

const SIZE_PX = 44;
const MARGIN_PX = 5;
const CELL_PX = 72;
const ACROSS = 16;
const ASCII = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i));

type FontInfo = Exclude<NonNullable<FontFamilies[string]["medium"]>, string | (() => unknown)>;

/** uikit's own fonts lack most letters, so this one is made from the browser's, with whatever the panels have needed. */
export class Atlas {
  readonly #sdf = new TinySDF({
    fontSize: SIZE_PX,
    fontFamily: FONT,
    fontWeight: "500",
    buffer: MARGIN_PX,
    radius: 2 * MARGIN_PX,
    cutoff: 0.5,
  });
  readonly #glyphs = new Map<string, ReturnType<TinySDF["draw"]>>();
  #families: FontFamilies | undefined;

  /** The same object as last time, unless `text` has new letters. */
  covering(text: string): FontFamilies {
    const missing = new Set([...ASCII, ...text].filter((char) => !this.#glyphs.has(char)));
    for (const char of missing) this.#glyphs.set(char, this.#sdf.draw(char));
    if (missing.size > 0 || !this.#families) this.#families = { panel: { medium: this.#pack() } };
    return this.#families;
  }

  #pack(): FontInfo {
    const [scaleW, scaleH] = [ACROSS * CELL_PX, Math.ceil(this.#glyphs.size / ACROSS) * CELL_PX];
    const image = new ImageData(scaleW, scaleH);
    const pixels = new Uint32Array(image.data.buffer).fill(0xff000000);
    const base = 0.86 * SIZE_PX;
    const chars = [...this.#glyphs].map(([char, { data, width, height, glyphTop, glyphLeft, glyphAdvance }], index) => {
      const [x, y] = [(index % ACROSS) * CELL_PX, Math.floor(index / ACROSS) * CELL_PX];
      // A plain distance field is a multi-channel one whose channels agree.
      data.forEach((value, i) => (pixels[(y + Math.floor(i / width)) * scaleW + x + (i % width)]! |= value * 0x010101));
      const offsets = { xoffset: glyphLeft - MARGIN_PX, yoffset: base - glyphTop - MARGIN_PX, xadvance: glyphAdvance };
      return { id: char.codePointAt(0)!, index, char, x, y, width, height, ...offsets, chnl: 15, page: 0 };
    });
    const canvas = Object.assign(document.createElement("canvas"), { width: scaleW, height: scaleH });
    canvas.getContext("2d")!.putImageData(image, 0, 0);
    return {
      pages: [canvas.toDataURL()],
      chars,
      info: { size: SIZE_PX },
      common: { lineHeight: SIZE_PX, base, scaleW, scaleH },
      distanceField: { fieldType: "msdf", distanceRange: 2 * MARGIN_PX },
      kernings: [],
    } as unknown as FontInfo;
  }
}
