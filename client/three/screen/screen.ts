import { type Camera, Raycaster, type Ray, Vector2 } from "three";
import { clamp } from "../../../schema/vector.ts";
import { typing } from "../dom.ts";

/** The keys' codes and buttons that stand for each action. A touch control presses an action by its name. */
const BINDINGS = {
  use: ["Mouse0", "Touch", "KeyF"],
  second: ["Mouse2", "Space"],
  drop: ["KeyG"],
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
/** A press that has moved this far is a drag, and no click. */
const DRAG_PX = 10;
const caster = new Raycaster();

/** The mouse, keys and fingers, as a state to read in each frame. `camera` is the one that draws on the canvas. */
export class Screen {
  /** The mouse is over the scene, or a finger is on it. */
  pointing = false;
  /** Fingers are in use, not a mouse. */
  touch = matchMedia("(pointer: coarse)").matches;
  /** The touch stick. */
  readonly stick = new Vector2();
  /** Notches since the last frame. */
  wheel = 0;
  /** The main button or a finger is down, and has moved since. */
  dragging = false;
  readonly #pointer = new Vector2();
  readonly #dragRad = new Vector2();
  /** Where the pointer is in the window, and how far it has been dragged there since the last frame, in pixels. */
  readonly #at = new Vector2();
  readonly #dragged = new Vector2();
  /** The pointer has moved since its place on the canvas was worked out. */
  #moved = false;
  readonly #pressedAt = new Vector2();
  readonly #down = new Set<string>();
  /** The actions that the keys and buttons in `#down` stand for. */
  #active = new Set<Action | undefined>();
  readonly #tapped = new Set<Action>();
  readonly #listening = new AbortController();

  constructor(
    readonly canvas: HTMLElement,
    public camera: Camera,
  ) {
    const { signal } = this.#listening;
    const { touchAction } = canvas.style;
    // The browser would take a finger's drag for a scroll.
    canvas.style.touchAction = "none";
    signal.addEventListener("abort", () => (canvas.style.touchAction = touchAction));
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
      canvas.addEventListener(type, (event) => this.#point(event), { signal });
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId), { signal });
    canvas.addEventListener("pointerleave", () => (this.pointing = false), { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    const scroll = ({ deltaY }: WheelEvent): number => (this.wheel += clamp(deltaY / 100, -1, 1));
    canvas.addEventListener("wheel", scroll, { passive: true, signal });
    addEventListener("pointerdown", (event) => (this.touch = event.pointerType === "touch"), { capture: true, signal });
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("keyup", (event) => this.set(event.code, false), { signal });
    addEventListener("blur", () => this.#lift(), { signal });
  }

  /** From -1 to 1, y up. */
  get pointer(): Vector2 {
    this.#locate();
    return this.#pointer;
  }

  /** How far the pointer has been dragged since the last frame, as angles at the camera: x to the right, and y up. */
  get dragRad(): Vector2 {
    this.#locate();
    return this.#dragRad;
  }

  /** Whether the keys come to this window. */
  get focused(): boolean {
    return this.canvas.ownerDocument.hasFocus();
  }

  /** Presses or lifts a key, by its code, or an action, by its name. */
  set(code: string, down: boolean): void {
    if (down === this.#down.has(code)) return;
    if (down) this.#tapped.add(ACTIONS.get(code)!);
    this.#down[down ? "add" : "delete"](code);
    this.#active = new Set([...this.#down].map((pressed) => ACTIONS.get(pressed)));
  }

  down(action: Action): boolean {
    return this.#active.has(action);
  }

  /** As `down`, but a press that began and ended between two frames still counts for one. */
  held(action: Action): boolean {
    return this.#tapped.has(action) || this.down(action);
  }

  tapped(action: Action): boolean {
    return this.#tapped.has(action);
  }

  axis(less: Action, more: Action): number {
    return Number(this.held(more)) - Number(this.held(less));
  }

  /** The ray through the pointer. It is valid until the next call. */
  ray(): Ray {
    this.camera.updateWorldMatrix(true, false);
    caster.setFromCamera(this.pointer, this.camera);
    return caster.ray;
  }

  /** Lets go of everything. A touch pad that is removed under a finger never hears it lift. */
  release(): void {
    this.#lift();
    this.stick.set(0, 0);
    this.endFrame();
  }

  endFrame(): void {
    if (this.#tapped.size > 0) this.#tapped.clear();
    this.wheel = 0;
    this.#dragged.set(0, 0);
    this.#dragRad.set(0, 0);
    this.dragging &&= this.down("use");
  }

  dispose(): void {
    this.#listening.abort();
    this.release();
  }

  #lift(): void {
    this.#down.clear();
    this.#active.clear();
  }

  /** Asking where the canvas is can force a layout, so it is asked when the pointer is read, and not at each event. */
  #locate(): void {
    if (!this.#moved) return;
    this.#moved = false;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const lens = this.camera.projectionMatrix.elements;
    this.#pointer.set(((this.#at.x - left) / width) * 2 - 1, 1 - ((this.#at.y - top) / height) * 2);
    this.#dragRad.set((2 * this.#dragged.x) / width / lens[0], (-2 * this.#dragged.y) / height / lens[5]);
  }

  #point({ clientX, clientY, pointerType, buttons }: PointerEvent): void {
    if (this.#down.has("Mouse0") || this.#down.has("Touch")) {
      this.dragging ||= Math.hypot(clientX - this.#pressedAt.x, clientY - this.#pressedAt.y) > DRAG_PX;
      this.#dragged.x += clientX - this.#at.x;
      this.#dragged.y += clientY - this.#at.y;
    } else this.#pressedAt.set(clientX, clientY);
    this.#moved = true;
    this.#at.set(clientX, clientY);
    this.pointing = true;
    if (pointerType === "touch") return this.set("Touch", buttons !== 0);
    // A second button, pressed while another is down, comes as a move.
    this.set("Mouse0", (buttons & 1) !== 0);
    this.set("Mouse2", (buttons & 2) !== 0);
  }

  #press(event: KeyboardEvent): void {
    const onButton = event.code === "Space" && (event.target as Element).matches?.("button:focus-visible");
    if (typing(event) || onButton || event.ctrlKey || event.metaKey || !ACTIONS.has(event.code)) return;
    // A button that was clicked keeps the focus, and Space would press it again.
    if (event.target instanceof HTMLButtonElement) event.target.blur();
    // The arrow keys still scroll a dialog.
    if (!(event.target as Element).closest?.("dialog, [role=dialog]")) event.preventDefault();
    this.set(event.code, true);
  }
}
