import { createRayPointer, type Pointer } from "@pmndrs/pointer-events";
import { type Component, Container, type ContainerProperties, reversePainterSortStable, Text } from "@pmndrs/uikit";
import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, type Object3D } from "three";
import { forward, type Pose } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { dot, flat, flatDistance, normalize, sub } from "../../../schema/vector.ts";
import { yawOf } from "../../three/kit/motion.ts";
import { PALETTE } from "../../three/kit/palette.ts";
import type { Panel, PanelChoice, Panels } from "../panels/panels.ts";
import type { Stage } from "../stage/stage.ts";
import { Atlas } from "./font.ts";
import type { TrackedHand } from "../../three/xr/tracked.ts";

/** At this size and distance, body text is over a degree high. */
const PIXEL_M = 0.00125;
const AWAY_M = 1.15;
const ASIDE_RAD = 0.55;
const WIDTH_PX = 660;
const SCROLL_PX_PER_S = 700;
/** A press may last this long and still be a click. */
const CLICK_MS = 5000;

/** uikit declares its types for an older three. */
const asObject = (component: Component): Object3D => component as unknown as Object3D;

const box = (properties: ContainerProperties, ...children: Component[]): Container => {
  const container = new Container({ flexShrink: 0, ...properties });
  for (const child of children) container.add(asObject(child));
  return container;
};
const row = (...children: Component[]): Container =>
  box({ flexDirection: "row", flexWrap: "wrap", gap: 8 }, ...children);
const text = (words: string, fontSize = 21, color: string = PALETTE.mist): Text =>
  new Text({
    text: words,
    fontSize,
    color,
    lineHeight: "135%",
    flexShrink: 0,
    wordBreak: "break-word",
    whiteSpace: "pre-line",
  });

function button(label: string, lit: boolean, onClick: () => void, more: ContainerProperties = {}): Container {
  const look = {
    backgroundColor: lit ? PALETTE.gold : PALETTE.slate,
    borderWidth: 3,
    borderColor: lit ? PALETTE.gold : PALETTE.slate,
  };
  const size = {
    paddingX: 16,
    paddingY: 9,
    minWidth: 64,
    maxWidth: "100%",
    borderRadius: 12,
    justifyContent: "center",
  } as const;
  const container = box(
    { ...look, ...size, hover: { borderColor: PALETTE.paper }, onClick, ...more },
    text(label, 21, lit ? PALETTE.ink : PALETTE.paper),
  );
  container.name = label;
  return container;
}

interface Beam {
  pointer: Pointer;
  beam: Mesh;
  down: boolean;
}

/** Draws the top panel in a headset, and lets either hand point at it. It lives in the real room's frame. */
export class HeadsetPanel extends Group {
  readonly #atlas = new Atlas();
  readonly #card = new Group();
  readonly #pointers: Record<Hand, Beam>;
  #root: Container | undefined;
  #body: Container | undefined;
  #drawn: Panel | undefined;
  #stale = true;
  #placed = false;

  constructor(
    readonly stage: Stage,
    readonly panels: Panels,
    readonly hands: Record<Hand, TrackedHand>,
  ) {
    super();
    stage.renderer.localClippingEnabled = true;
    stage.renderer.setTransparentSort(reversePainterSortStable);
    const beamOf = (hand: Hand): Beam => {
      const paint = new MeshBasicMaterial({ color: PALETTE.gold, transparent: true, depthTest: false });
      const beam = new Mesh(
        new CylinderGeometry(0.0012, 0.003, 1, 6).rotateX(Math.PI / 2).translate(0, 0, -0.5),
        paint,
      );
      beam.renderOrder = 40;
      hands[hand].ray.add(beam);
      const pointer = createRayPointer(
        () => stage.camera,
        { current: hands[hand].ray },
        {},
        { clickThresholdMs: CLICK_MS },
      );
      return { pointer, beam, down: true };
    };
    this.#pointers = { left: beamOf("left"), right: beamOf("right") };
    this.add(this.#card);
    panels.events.on("change", () => (this.#stale = true));
  }

  /** Brings the panel in front of the player again. */
  summon(): void {
    this.#placed = false;
  }

  isPointedAtBy(hand: Hand): boolean {
    const hit = this.#pointers[hand].pointer.getIntersection()?.object;
    return this.#root !== undefined && !!this.hands[hand].pointing && hit !== undefined && hit.isVoidObject !== true;
  }

  step(head: Pose, stepS: number): void {
    // A press is aimed at what the last frame showed, so it comes before any change.
    if (this.#root) this.updateWorldMatrix(true, true);
    for (const hand of HANDS) this.#point(hand, stepS);
    // A panel that changed between press and release would lose the click.
    if (this.#stale && !HANDS.some((hand) => this.#pointers[hand].down && this.isPointedAtBy(hand))) this.#draw();
    if (!this.#root) return;
    this.#follow(head);
    this.#root.update(stepS * 1000);
  }

  #follow({ position, rotation }: Pose): void {
    const card = this.#card;
    const gaze = forward(rotation);
    const behind = dot(normalize(flat(gaze)), normalize(flat(sub(card.position, position)))) < -0.1;
    if (this.#placed && !behind && flatDistance(card.position, position) < 2 * AWAY_M) return;
    const yaw = yawOf(gaze) + (this.#drawn?.aside ? ASIDE_RAD : 0);
    card.position.set(position.x - AWAY_M * Math.sin(yaw), position.y - 0.14, position.z - AWAY_M * Math.cos(yaw));
    card.rotation.set(-0.1, yaw, 0, "YXZ");
    card.updateWorldMatrix(true, true);
    this.#placed = true;
  }

  #point(hand: Hand, stepS: number): void {
    const state = this.#pointers[hand];
    const { trigger, lost, stick, ray, pointing } = this.hands[hand];
    const event = { timeStamp: performance.now(), button: 0 };
    const down = trigger > 0.5;
    if (this.#root) {
      ray.updateWorldMatrix(true, false);
      state.pointer.setEnabled(pointing !== undefined || state.down, event);
      state.pointer.move(this.#card, event);
      if (down && !state.down) state.pointer.down(event);
      if (!down && state.down) state.pointer[lost ? "cancel" : "up"](event);
    }
    state.down = down;
    // A beam along the gaze would start between the eyes.
    state.beam.visible = this.#root !== undefined && pointing === "hand";
    const pointed = this.isPointedAtBy(hand);
    state.beam.scale.z = pointed ? (state.pointer.getIntersection()?.distance ?? 0) / this.stage.rig.scale.x : 0.12;
    const body = this.#body;
    if (!pointed || !body || stick.y === 0) return;
    const wanted = body.scrollPosition.value[1] - stick.y * SCROLL_PX_PER_S * stepS;
    body.scrollPosition.value = [0, Math.max(0, Math.min(body.maxScrollPosition.value[1] ?? 0, wanted))];
  }

  #draw(): void {
    const panel = this.panels.top;
    const same = panel?.title === this.#drawn?.title;
    const scrolled = this.#body?.scrollPosition.value;
    this.#placed &&= same;
    this.#root?.dispose();
    this.#card.clear();
    [this.#stale, this.#drawn, this.#root, this.#body] = [false, panel, undefined, undefined];
    if (!panel) return;
    const { title, text: paragraphs = [], table = [], choices = [], buttons = [] } = panel;
    const act = (action: () => void) => (): void => {
      this.stage.sound.play("click");
      action();
    };
    const choice = ({ label, options, chosen, ends }: PanelChoice, i: number): Container =>
      box(
        { flexDirection: "column", gap: 6 },
        text(label, 21, PALETTE.paper),
        row(
          ...options.map((option, k) =>
            button(
              k === chosen && !ends ? `✓ ${option}` : option,
              k === chosen,
              act(() => this.panels.choose(i, k)),
              // A scale stays in one row, so that its ends stand over their labels.
              { flexGrow: 1, ...(ends && { minWidth: 0, paddingX: 4 }) },
            ),
          ),
        ),
        box({ flexDirection: "row", justifyContent: "space-between" }, ...(ends ?? []).map((end) => text(end, 18))),
      );
    const entry = ([term, meaning]: [string, string]): Container =>
      box(
        { flexDirection: "row", gap: 12 },
        box({ width: 210, flexDirection: "column" }, text(term, 20, PALETTE.gold)),
        box({ width: WIDTH_PX - 300, flexDirection: "column" }, text(meaning, 20)),
      );
    this.#body = box(
      {
        flexDirection: "column",
        gap: 10,
        maxHeight: 780,
        overflow: "scroll",
        scrollbarColor: PALETTE.steel,
        scrollbarWidth: 6,
        paddingRight: 10,
      },
      ...paragraphs.map((paragraph) => text(paragraph)),
      ...table.map(entry),
      ...choices.map(choice),
    );
    if (same && scrolled) this.#body.scrollPosition.value = scrolled;
    const actions = buttons.map((drawn) =>
      button(
        drawn.label,
        drawn.primary === true,
        act(() => this.panels.press(drawn)),
        { opacity: drawn.disabled || panel.locked ? 0.4 : 1, ...(drawn.quiet && { marginLeft: "auto" }) },
      ),
    );
    const frame = { width: WIDTH_PX, padding: 28, gap: 16, borderRadius: 24, flexDirection: "column" } as const;
    const font = { fontFamilies: this.#atlas.covering(`✓${JSON.stringify(panel)}`), fontFamily: "panel" };
    const inFront = { depthTest: false, renderOrder: 30, pointerEvents: "auto" } as const;
    this.#root = box(
      { ...frame, ...font, ...inFront, pixelSize: PIXEL_M, backgroundColor: PALETTE.ink },
      text(title, 34, PALETTE.paper),
      this.#body,
      ...(panel.notice ? [text(panel.notice, 21, PALETTE.gold)] : []),
      row(...actions),
    );
    this.#card.add(asObject(this.#root));
  }
}
