// What the scenes of balloon and cubes share.
import type { Vec3 } from "../../../schema/vector.ts";
import type { ScoredView } from "../../net/scored/client.ts";
import { Label, nameOf, PALETTE, type Sound, wins } from "../../three/kit/index.ts";

const START_SHOWN_S = 1;
const END_SHOWN_MS = 2000;

/** The start and end messages, with their buzzer. */
export class Banner extends Label {
  #scoring: boolean | undefined;
  #scoredMs = -Infinity;

  constructor(
    at: Vec3,
    readonly sound: Sound,
  ) {
    super("", { heightM: 0.08, onTop: true, colour: PALETTE.ink, background: PALETTE.gold });
    this.position.copy(at);
  }

  update({ phase, elapsedS, leftS, nowMs }: ScoredView): void {
    const scoring = phase === "playing" && leftS > 0;
    if (scoring !== (this.#scoring ?? scoring)) this.sound.play("buzzer");
    this.#scoring = scoring;
    if (scoring) this.#scoredMs = nowMs;
    const over = Math.abs(nowMs - this.#scoredMs) < END_SHOWN_MS && leftS === 0;
    this.set(scoring ? (elapsedS < START_SHOWN_S ? "START" : "") : over ? "GAME OVER" : "");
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
  const { result, winners, scores } = view;
  if (!result?.completed) return "No winner";
  if (scores.length === 1) return "Game over";
  return winners.length > 1 ? "A draw" : wins(view, winners[0]!);
}
