import { type Camera, Group, type Object3D, Vector3, type WebGLRenderer } from "three";
import { check, fields, rule } from "../../core/check.ts";
import { LagroomError } from "../../core/error.ts";
import { Teardown } from "../../core/events.ts";
import { ORIGIN, type Pose } from "../../schema/pose.ts";
import { HANDS } from "../../schema/tracks.ts";
import { seatColour } from "./kit/palette.ts";
import { place } from "./kit/place.ts";
import type { Bodies } from "../net/bodies/bodies.ts";
import { bodiesIn } from "../net/bodies/tangible.ts";
import { checkSession } from "../net/misuse.ts";
import type { Session } from "../net/session.ts";
import { onCircle } from "../net/stand.ts";
import type { Input } from "../net/view.ts";
import { Avatars, type AvatarsOptions } from "./avatars.ts";
import { Highlight } from "./highlight.ts";
import { Level } from "./level.ts";
import { Models, type ModelsOptions } from "./models.ts";
import { catchUp, type HandsOptions, type PlayerSettings, stopwatch, withoutHands } from "./player.ts";
import { ScreenHands } from "./screen/hands.ts";
import { ScreenOverlay } from "./screen/overlay.ts";
import { Screen } from "./screen/screen.ts";
import type { SharedView } from "./view.ts";
import { HeadsetHands } from "./xr/hands.ts";
import { Headset, type HeadsetOptions } from "./xr/headset.ts";
import { startSession, type XrRenderer } from "./xr/start.ts";

export interface PlayspaceOptions
  extends ModelsOptions, Pick<AvatarsOptions, "avatar">, Pick<HeadsetOptions, "handModels" | "frameRateHz"> {
  renderer: XrRenderer & Pick<WebGLRenderer, "domElement">;
  /** It must stand at the world's origin, unturned and unscaled. */
  scene: Object3D;
  /** The camera of the screen. It is put at the player's head. */
  camera: Camera;
  /** Without it there are avatars and platforms, and nothing to grab. */
  bodies?: Bodies;
  /** The parent of the camera in VR, if the page has one. Default: a new group, which the camera is moved into. */
  rig?: Object3D;
  /** Where a seat's feet start, and which way they face. Default: on a circle 2 m from the origin, facing it. */
  stand?(seat: number): Pose;
  hands?: HandsOptions;
  settings?: PlayerSettings;
  /** Shows hints and touch controls over the canvas. Default true. */
  overlay?: boolean;
  /** Gives no input and leaves the camera alone. Default: true for a client without a seat. */
  watch?: boolean;
}

const LONGEST_STEP_S = 0.5;
const has = (key: string, mend: string): ReturnType<typeof rule> =>
  rule((value) => typeof value === "object" && value !== null && key in value, mend);
const isOptions = fields({
  renderer: has("xr", "give the renderer"),
  scene: has("isObject3D", "give the scene"),
  camera: has("isCamera", "give the camera"),
});

/** All the pieces joined: one's own player by any device, and the room's avatars, bodies and platforms in your scene. */
export class Playspace {
  /** Holds all that is drawn. */
  readonly root = new Group();
  readonly level: Level;
  readonly avatars: Avatars;
  readonly models: Models;
  readonly platforms: Models;
  readonly highlight = new Highlight();
  /** These are missing in a page that watches. */
  readonly controls: { screen: ScreenHands; headset: HeadsetHands } | undefined;
  /** What the controls are told. Change it at any time. */
  hands: HandsOptions;
  /** The last frame's. */
  view: SharedView;
  readonly #teardown = new Teardown();
  readonly #stepS = stopwatch(LONGEST_STEP_S);
  readonly #eye = new Vector3();
  #overlay: ScreenOverlay | undefined;
  #inHeadset = false;
  #disposed = false;

  constructor(
    readonly session: Session,
    readonly options: PlayspaceOptions,
  ) {
    checkSession("Playspace", session);
    check("options for Playspace", isOptions, options);
    const { scene, avatar, hands = {}, watch = session.seat === 0 } = options;
    const level = (this.level = new Level(session));
    this.hands = hands;
    this.view = { nowMs: session.nowMs, seat: session.seat, players: [], avatars: [], bodies: [] };
    this.avatars = new Avatars({ avatar, groundUnder: (point) => level.groundUnder(point) });
    [this.models, this.platforms] = [new Models(options), new Models(options)];
    scene.add(this.root.add(this.avatars, this.models, this.platforms, this.highlight));
    this.#own(level, this.avatars, this.models, this.platforms, this.highlight);
    this.controls = watch ? undefined : this.#takeControls();
    this.#teardown.add(
      () => void this.root.removeFromParent(),
      session.on("disposed", () => this.#end()),
    );
  }

  /** Plays a frame, and brings the scene and the camera up to it. Call it in the renderer's loop, before rendering. */
  frame(frameMs?: number): SharedView {
    if (this.#disposed) throw new LagroomError("This Playspace has been disposed of. Make another.");
    const { controls, options } = this;
    const active = this.#readHeadset(frameMs);
    // A session's frame times may have any origin, so only a headset that has been read can make use of them.
    const pageMs = (options.renderer.xr.isPresenting ? undefined : frameMs) ?? performance.now();
    const localMs = active ? controls!.headset.headset.localMs : pageMs;
    const stepS = this.#stepS(localMs);
    if (!controls) this.#play(localMs);
    else if (active) this.#play(localMs, controls.headset.input(this.view, localMs, this.hands));
    else
      for (const atMs of catchUp(localMs, stepS)) this.#play(atMs, controls.screen.input(this.view, atMs, this.hands));

    const { view, session } = this;
    if (session.input && !active) place(options.camera, session.input.head);
    const eye = session.input?.head.position ?? options.camera.getWorldPosition(this.#eye);
    // A headset draws the real hands or controllers itself.
    this.avatars.update(view, stepS, eye, ({ seat }) =>
      active && seat === view.seat ? { left: false, right: false } : {},
    );
    this.models.update(view.bodies);
    this.platforms.update(view.platforms);
    this.highlight.show(controls?.[active ? "headset" : "screen"].targets.map((id) => this.models.get(id)) ?? []);
    this.#overlay?.update(!active);
    return view;
  }

  /** Starts a WebXR session with hand tracking. Call it from a click. After a failure it can be called again. */
  enterVr(): Promise<void> {
    return startSession(this.options.renderer);
  }

  /** Puts the player's feet somewhere else, as for a new round. */
  moveTo(stand: Pose): void {
    this.controls?.screen.moveTo(stand);
    this.controls?.headset.headset.recentre();
    this.#inHeadset = false;
  }

  /** Undoes all that it did to the page. The session, the bodies, the renderer and a WebXR session go on. */
  dispose(): void {
    if (!this.#disposed) this.#letGo();
    this.#end();
  }

  #end(): void {
    this.#disposed = true;
    this.#teardown.run();
  }

  /** Drops whatever is held, now, since no more frames may come. */
  #letGo(): void {
    const { input, seat } = this.session;
    const holding = bodiesIn.has(this.session) && this.view.bodies.some(({ holder }) => holder === seat);
    if (input && holding) this.#play(performance.now(), withoutHands(input));
  }

  #own(...pieces: { dispose(): void }[]): void {
    this.#teardown.add(...pieces.map((piece) => () => piece.dispose()));
  }

  #takeControls(): Playspace["controls"] {
    const { session, level } = this;
    const {
      renderer,
      camera,
      rig = this.#newRig(),
      stand = onCircle,
      settings,
      handModels,
      frameRateHz,
      overlay = true,
    } = this.options;
    const screen = new Screen(renderer.domElement, camera);
    const headset = new Headset({ renderer, rig, settings, handModels, frameRateHz });
    const controls = {
      screen: new ScreenHands(screen, level, stand(session.seat), settings),
      headset: new HeadsetHands(headset, level),
    };
    for (const hand of HANDS) headset.hands[hand].paint.color.set(seatColour(session.seat));
    this.root.add(controls.screen.aids, controls.headset.aids);
    this.#own(screen, headset, controls.screen, controls.headset);
    if (overlay) this.#own((this.#overlay = new ScreenOverlay(controls.screen)));
    const interrupt = (): void => this.#letGo();
    const hidden = (): unknown => document.hidden && !headset.active && interrupt();
    headset.on("interrupted", interrupt);
    document.addEventListener("visibilitychange", hidden);
    this.#teardown.add(() => document.removeEventListener("visibilitychange", hidden));
    return controls;
  }

  #newRig(): Group {
    const { camera } = this.options;
    const { parent } = camera;
    const rig = new Group().add(camera);
    this.root.add(rig);
    this.#teardown.add(() => void (parent ? parent.add(camera) : camera.removeFromParent()));
    return rig;
  }

  /** Whether this is a headset's frame. A player who changes device stays where they were. */
  #readHeadset(frameMs: number | undefined): boolean {
    if (!this.controls) return false;
    const { screen, headset: hands } = this.controls;
    const { headset } = hands;
    const active = headset.read(this.#inHeadset ? headset.stance : screen.stance, frameMs);
    if (this.#inHeadset && !active) screen.moveTo(headset.stance);
    if (active) screen.screen.release();
    else place(headset.rig, ORIGIN);
    (active ? screen : hands).aids.hide();
    this.#inHeadset = active;
    return active;
  }

  #play(localMs: number, given?: Input): void {
    const { session } = this;
    // Nothing can be held while the server would not hear of its release.
    const input = given && !session.room.connection.isOpen ? withoutHands(given) : given;
    session.begin(localMs, input);
    const bodies = this.options.bodies?.update(input) ?? [];
    const { nowMs, seat } = session;
    // Only a game's room gives its players names.
    const players = session.players.map(({ seat, name, away }) => ({ seat, name: name || `Player ${seat}`, away }));
    this.view = { nowMs, seat, players, avatars: session.avatars(), bodies, platforms: session.platforms.views() };
    session.end();
  }
}
