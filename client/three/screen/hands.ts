import { compose, IDENTITY, type Pose } from "../../../schema/pose.ts";
import { plain, sub, vec } from "../../../schema/vector.ts";
import type { GameView, Input } from "../../net/view.ts";
import { Arc } from "../arc.ts";
import { free } from "../free.ts";
import { isJointed, type Level } from "../level.ts";
import { type HandsOptions, mainHand, oneHanded, type PlayerSettings, stopwatch } from "../player.ts";
import type { SharedView } from "../view.ts";
import { Arm, type Moment } from "./arm.ts";
import { Drag } from "./drag.ts";
import { Fetch } from "./fetch.ts";
import { Hold } from "./hold.ts";
import type { Screen } from "./screen.ts";
import { Sightings } from "./sightings.ts";
import { touchButton, touchStick } from "./touch.ts";
import { Walker } from "./walker.ts";

/** A screen shows less than a headset does, so its player starts a short step back. */
const BACK_M = 0.3;
const LONGEST_STEP_S = 0.1;

/** A head and hands for a mouse, keys or fingers: walking, grabbing, carrying, throwing, striking, doors and sockets. */
export class ScreenHands {
  /** The aim of a throw, and the mark of a place. Add it to the scene. */
  readonly aids = new Arc();
  /** What the player can do just now. */
  hint = "";
  /** The ids of the bodies that a click would take. */
  targets: string[] = [];
  #arm: Arm;
  #placed = false;
  /** What the hand is doing, and with which body. */
  #doing: { id: string | undefined; task: Fetch | Drag | Hold } = { id: undefined, task: new Fetch() };
  readonly #sightings = new Sightings();
  #pads: Record<"stick" | "throw" | "drop", HTMLElement> | undefined;
  readonly #stepS = stopwatch(LONGEST_STEP_S);

  constructor(
    readonly screen: Screen,
    readonly level: Level,
    stand: Pose,
    readonly settings: PlayerSettings = {},
  ) {
    this.#arm = new Arm(new Walker(level, stand), settings);
  }

  /** The controls for fingers. Put them over the canvas while `screen.touch` is true. */
  get widgets(): HTMLElement[] {
    const { screen } = this;
    this.#pads ??= {
      stick: touchStick(screen, "Walk and turn"),
      drop: touchButton(screen, "Drop", "drop"),
      throw: touchButton(screen, "Throw", "second"),
    };
    return Object.values(this.#pads);
  }

  /** Where the feet are, and which way they face. */
  get stance(): Pose {
    return this.#arm.walker.stance;
  }

  moveTo(stand: Pose): void {
    this.#arm = new Arm(new Walker(this.level, stand), this.settings);
    this.#placed = false;
  }

  /** A frame's input. `view` is the last frame's. Call it once in each frame, before `session.begin(localMs)`. */
  input(view: SharedView & Partial<Pick<GameView, "phase">>, localMs: number, options: HandsOptions = {}): Input {
    const { screen, level, aids: arc } = this;
    const stepS = this.#stepS(localMs);
    level.update(view.bodies, options);
    const placing = !this.#placed;
    if (placing) this.#stepBack();
    const arm = this.#arm;
    this.#sightings.add(view);
    arc.hide();
    const ray = screen.pointing || screen.tapped("use") ? screen.ray() : undefined;
    const moment: Moment = {
      screen,
      level,
      arm,
      arc,
      view,
      options,
      stepS,
      sight: ray && { origin: plain(ray.origin), direction: plain(ray.direction) },
      early: view.phase === "countdown",
      walk: (intent) => arm.walker.step(screen, localMs, stepS, intent),
      velocityOf: (id) => this.#sightings.velocityOf(id),
      say: (hint) => (this.hint = hint),
    };

    const dominant = mainHand(this.settings);
    const held = view.bodies.find(({ holder, hand }) => holder !== 0 && holder === view.seat && hand === dominant);
    if (held?.id !== this.#doing.id) {
      const steady = (id: string): boolean => this.#sightings.isSteady(id);
      const task = !held ? new Fetch() : isJointed(held) ? new Drag(held, arm.pose) : new Hold(steady);
      this.#doing = { id: held?.id, task };
    }
    const { task } = this.#doing;
    const hand = task instanceof Fetch ? task.step(moment) : task.step(moment, held!);
    this.targets = task instanceof Fetch && task.target !== undefined ? [task.target] : [];
    if (this.#pads && screen.touch) {
      // Where there is nothing else to pick up, there is no call to drop anything.
      this.#pads.drop.style.display = task instanceof Hold && view.bodies.length > 1 ? "grid" : "none";
      this.#pads.throw.style.opacity = task instanceof Hold && !options.guide ? "1" : "0.3";
    }
    screen.endFrame();
    const input = oneHanded(arm.walker.stance, arm.walker.head, dominant, hand);
    return placing || (task instanceof Hold && task.jumped) ? { ...input, jumped: true } : input;
  }

  dispose(): void {
    free(this.aids);
    for (const pad of Object.values(this.#pads ?? {})) pad.remove();
  }

  #stepBack(): void {
    const { level, stance } = this;
    const behind = compose(stance, { position: vec(0, 0, BACK_M), rotation: IDENTITY }).position;
    this.moveTo({ ...stance, position: level.walk(stance.position, sub(behind, stance.position)) });
    this.#placed = true;
  }
}
