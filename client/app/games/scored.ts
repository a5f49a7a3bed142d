// What the scenes of balloon and cubes share.
import { Group, type Mesh } from "three";
import { STYLUS } from "../../../games/stylus.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { ScoredView } from "../../net/games/scored.ts";
import { Label, nameOf, PALETTE, place, type Sound, stylusModel } from "../kit/index.ts";

const START_SHOWN_S = 1;
const END_SHOWN_MS = 2000;

/** Everyone's stylus, and the start and end messages with their buzzer. */
export class ScoredParts extends Group {
  readonly #styluses: Mesh[];
  readonly #banner = new Label("", { heightM: 0.08, onTop: true, colour: PALETTE.ink, background: PALETTE.gold });
  #scoring: boolean | undefined;
  #scoredMs = -Infinity;

  constructor(
    seats: number,
    bannerAt: Vec3,
    readonly sound: Sound,
  ) {
    super();
    this.#styluses = Array.from({ length: seats }, (_, i) =>
      stylusModel(i + 1, STYLUS.lengthM + 0.04, STYLUS.tipRadiusM),
    );
    this.#banner.position.copy(bannerAt);
    this.add(this.#banner, ...this.#styluses);
  }

  update({ styluses, phase, elapsedS, leftS, nowMs }: ScoredView): void {
    this.#styluses.forEach((mesh, i) => {
      const stylus = styluses.find(({ seat }) => seat === i + 1);
      mesh.visible = stylus !== undefined;
      if (stylus) place(mesh, { position: stylus.tip, rotation: stylus.hand.rotation });
    });
    const scoring = phase === "playing" && leftS > 0;
    if (scoring !== (this.#scoring ?? scoring)) this.sound.play("buzzer");
    this.#scoring = scoring;
    if (scoring) this.#scoredMs = nowMs;
    const over = Math.abs(nowMs - this.#scoredMs) < END_SHOWN_MS && leftS === 0;
    this.#banner.set(scoring ? (elapsedS < START_SHOWN_S ? "START" : "") : over ? "GAME OVER" : "");
  }
}

/** `detail` follows a seat's score. */
export function scoreLines(view: ScoredView, detail = (_seat: number): string => ""): string[] {
  return view.scores.map((score, i) => `${nameOf(view, i + 1)}: ${score}${detail(i + 1)}`);
}

export function scoredHud(view: ScoredView): string[] {
  return [view.leftS > 0 ? `${Math.ceil(view.leftS)} s left` : "Game over", ...scoreLines(view)];
}

export function verdict(view: ScoredView): string {
  const { result, winners, scores, seat } = view;
  if (!result?.completed) return "The trial was cut short";
  if (scores.length === 1) return "Game over";
  if (winners.length > 1) return "A draw";
  return winners[0] === seat ? "You win" : `${nameOf(view, winners[0]!)} wins`;
}
