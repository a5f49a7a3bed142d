import type { GameView } from "../../net/view.ts";
import type { SceneContext } from "../scenes/scene.ts";
import type { Sound } from "../../three/kit/sound.ts";

/** The sounds and vibration that every game has: countdown, start, end, catches and throws. */
export class Cues {
  #last: GameView | undefined;

  constructor(
    readonly sound: Sound,
    readonly vibrate: SceneContext["vibrate"],
  ) {}

  update(view: GameView): void {
    const { sound } = this;
    const last = this.#last ?? view;
    this.#last = view;
    const changed = view.phase !== last.phase;
    if (view.phase === "countdown" && (changed || Math.ceil(view.elapsedS) !== Math.ceil(last.elapsedS)))
      sound.play("tick");
    if (changed && view.phase === "playing") sound.play("start");
    if (changed && view.result) sound.play(view.result.completed ? "win" : "buzzer");
    for (let i = 0; i < view.bodies.length; i++) {
      const { id, holder, mode, pose } = view.bodies[i]!;
      const before = last.bodies[i]?.id === id ? last.bodies[i] : last.bodies.find((body) => body.id === id);
      if (holder === before?.holder) continue;
      if (holder !== 0) sound.play("catch", pose.position);
      else if (mode === "flight") sound.play("throw", pose.position);
      if (holder !== 0 && holder === view.seat) this.vibrate(0.9, 70);
    }
  }
}
