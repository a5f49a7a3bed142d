import { Group } from "three";
import type { ScoredView } from "../../net/scored/client.ts";
import type { ClaimView } from "../../net/scored/verdicts.ts";
import { Label, nameOf, PALETTE } from "../../three/kit/index.ts";

const MOST_SHOWN = 3;

/** A claim's words, and the colour behind them. */
function wordsOf({ winner, behindMs, rightOfWay }: ClaimView, view: ScoredView): [string, string] {
  if (rightOfWay) return [`${nameOf(view, rightOfWay)}\nhas right of way`, PALETTE.steel];
  if (winner === undefined) return ["Pending…", PALETTE.mist];
  if (winner === view.seat) return ["Won", PALETTE.held];
  const name = nameOf(view, winner);
  if (behindMs === undefined) return [`${name} got it`, PALETTE.steel];
  if (behindMs > 0) return [`Lost by ${behindMs} ms\nto ${name}`, PALETTE.flame];
  return [behindMs === 0 ? `Lost a tie\nto ${name}` : `Lost\n${name} reached the server first`, PALETTE.flame];
}

/** Tags that say what became of each claim, above the place where it was made. */
export class ClaimTags extends Group {
  readonly #tags: Label[];

  constructor(
    heightM: number,
    readonly aboveM: number,
  ) {
    super();
    this.name = "claims";
    this.#tags = Array.from({ length: MOST_SHOWN }, () => new Label("", { heightM, colour: PALETTE.ink, onTop: true }));
    this.add(...this.#tags);
  }

  update(view: ScoredView): void {
    const claims = view.claims?.slice(-MOST_SHOWN) ?? [];
    this.#tags.forEach((tag, i) => {
      // A round keeps to one tag, which is then repainted only when its words change.
      const claim = claims.find(({ round }) => round % MOST_SHOWN === i);
      const covered = claims.some(
        ({ round, position }) => claim && round > claim.round && position.x === claim.position.x,
      );
      if (!claim || covered) return void tag.set("");
      tag.set(...wordsOf(claim, view)).position.copy(claim.position).y += this.aboveM;
    });
  }
}
