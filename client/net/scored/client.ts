import type { ForceSource } from "../../../gamekit/stylus.ts";
import { blendPoses, type Pose } from "../../../schema/pose.ts";
import { PLAY_S, type ScoredState } from "../../../schema/scored.ts";
import { dominantHand } from "../../../schema/tracks.ts";
import { clamp, type Vec3 } from "../../../schema/vector.ts";
import { Contests } from "../contests.ts";
import { GameClient } from "../game.ts";
import { DelayedInput } from "../delayed-input.ts";
import type { GameView } from "../view.ts";
import type { ClaimView } from "./verdicts.ts";

export interface StylusView {
  seat: number;
  /** The hand that holds it. One's own is as late as the scheme makes it. */
  hand: Pose;
  /** Where the tip is drawn: on what it touches, and not inside. */
  tip: Vec3;
}

export interface ScoredView extends GameView {
  /** By seat, from 0. */
  scores: number[];
  /** It stays at 0 while the last claims are judged. */
  leftS: number;
  /** In the results: the seats with the top score. More than one is a draw. */
  winners: number[];
  /** Where all race for the same things: the last verdicts, and then one's own pending claims. */
  claims?: ClaimView[];
  styluses: StylusView[];
  force: Vec3;
}

/** What the clients of balloon and cubes share. */
export abstract class ScoredClient<State extends ScoredState, View extends ScoredView>
  extends GameClient<State, View>
  implements ForceSource
{
  protected readonly contests = new Contests(this.session);
  readonly #hand = new DelayedInput(this.session, blendPoses);

  abstract forceAt(tip: Vec3): Vec3;

  /** Each player's stylus hand in this frame. */
  protected hands(view: GameView): Omit<StylusView, "tip">[] {
    return view.avatars.map((avatar) => {
      const hand = avatar[dominantHand(avatar)];
      return { seat: avatar.seat, hand: avatar.seat === view.seat ? this.#hand.next(hand) : hand };
    });
  }

  protected standing({ phase, elapsedS }: GameView): Pick<ScoredView, "scores" | "leftS" | "winners"> {
    const scores = Array.from({ length: this.state.seats }, (_, i) => this.state.scores[i] ?? 0);
    const top = phase === "results" ? Math.max(...scores) : NaN;
    const winners = scores.flatMap((score, i) => (score === top ? [i + 1] : []));
    return { scores, leftS: phase === "results" ? 0 : clamp(PLAY_S - elapsedS, 0, PLAY_S), winners };
  }
}
