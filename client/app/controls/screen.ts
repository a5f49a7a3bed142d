import { type Camera, Raycaster, type Ray, Vector2 } from "three";
import { clamp } from "../../../schema/vector.ts";
import { typing } from "../dom.ts";

/** The keys' codes and buttons that stand for each action. A touch control presses an action by its name. */
const BINDINGS = {
  use: ["Mouse0", "Touch", "KeyF"],
  second: ["Mouse2", "Space"],
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA"],
  right: ["KeyD"],
  turnLeft: ["KeyQ", "ArrowLeft"],
  turnRight: ["KeyE", "ArrowRight"],
};
export type Action = keyof typeof BINDINGS;

const ACTIONS = new Map(
  Object.entries(BINDINGS).flatMap(([action, codes]) => [action, ...codes].map((code) => [code, action as Action])),
);
const caster = new Raycaster();

/** The mouse, keys and fingers, as a state to read in each frame. */
export class Screen {
  /** From -1 to 1, y up. */
  readonly pointer = new Vector2();
  /** The mouse is over the scene, or a finger is on it. */
  pointing = false;
  /** Fingers are in use, not a mouse. */
  touch = matchMedia("(pointer: coarse)").matches;
  /** The touch stick. */
  readonly stick = new Vector2();
  /** Notches since the last frame. */
  wheel = 0;
  readonly #down = new Set<string>();
  readonly #tapped = new Set<Action>();

  constructor(readonly canvas: HTMLElement) {
    const point = (event: PointerEvent): void => {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      this.pointer.set(((event.clientX - left) / width) * 2 - 1, 1 - ((event.clientY - top) / height) * 2);
      this.pointing = true;
      if (event.pointerType === "touch") return this.set("Touch", event.buttons !== 0);
      // A second button, pressed while another is down, comes as a move.
      this.set("Mouse0", (event.buttons & 1) !== 0);
      this.set("Mouse2", (event.buttons & 2) !== 0);
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
      canvas.addEventListener(type, point);
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointerleave", () => (this.pointing = false));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => (this.wheel += clamp(event.deltaY / 100, -1, 1)), { passive: true });
    addEventListener("pointerdown", (event) => (this.touch = event.pointerType === "touch"), true);
    addEventListener("keydown", (event) => {
      const onButton = event.code === "Space" && (event.target as Element).matches?.("button:focus-visible");
      if (typing(event) || onButton || event.ctrlKey || event.metaKey || !ACTIONS.has(event.code)) return;
      // A button that was clicked keeps the focus, and Space would press it again.
      if (event.target instanceof HTMLButtonElement) event.target.blur();
      // The arrow keys still scroll a panel.
      if (!(event.target as Element).closest?.(".panel")) event.preventDefault();
      this.set(event.code, true);
    });
    addEventListener("keyup", (event) => this.set(event.code, false));
    addEventListener("blur", () => this.#down.clear());
  }

  set(code: string, down: boolean): void {
    if (down && !this.#down.has(code)) this.#tapped.add(ACTIONS.get(code)!);
    this.#down[down ? "add" : "delete"](code);
  }

  /** A press that began and ended between two frames still counts for one. */
  held(action: Action): boolean {
    return this.#tapped.has(action) || this.#down.has(action) || BINDINGS[action].some((code) => this.#down.has(code));
  }

  tapped(action: Action): boolean {
    return this.#tapped.has(action);
  }

  axis(less: Action, more: Action): number {
    return Number(this.held(more)) - Number(this.held(less));
  }

  /** Valid until the next call. */
  ray(camera: Camera): Ray {
    caster.setFromCamera(this.pointer, camera);
    return caster.ray;
  }

  /** Lets go of everything. A touch pad that is removed under a finger never hears it lift. */
  release(): void {
    this.#down.clear();
    this.stick.set(0, 0);
    this.endFrame();
  }

  endFrame(): void {
    this.#tapped.clear();
    this.wheel = 0;
  }
}
