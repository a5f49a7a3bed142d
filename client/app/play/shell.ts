import type { Room } from "@colyseus/sdk";
import { createNanoEvents } from "nanoevents";
import { type PageGame, pickGame } from "../../../gamekit/game.ts";
import { ORIGIN } from "../../../schema/pose.ts";
import { vec } from "../../../schema/vector.ts";
import { loadMaker, type MakeClient } from "../../net/load.ts";
import { Session } from "../../net/session.ts";
import type { Device } from "../controls/help.ts";
import { Screen } from "../../three/screen/screen.ts";
import type { Layout } from "../../three/xr/layout.ts";
import { el } from "../dom.ts";
import { loadScene } from "../scenes/load.ts";
import type { SceneDefinition } from "../scenes/scene.ts";
import { FONT } from "../../three/kit/palette.ts";
import { roomShell } from "../../three/kit/room.ts";
import { Panels } from "../panels/panels.ts";
import { panelsOnScreen } from "../panels/screen.ts";
import { preferences } from "../preferences.ts";
import { homeLink, type Server } from "../server.ts";
import { type Covered, Stage, UNCOVERED } from "../stage/stage.ts";
import { PageHeadset } from "../xr/headset.ts";
import { watchCover } from "./cover.ts";
import { PageForce } from "./force.ts";
import { Hud } from "./hud.ts";
import { Match, type MatchOptions } from "./match.ts";
import { Menu } from "./menu.ts";
import { Toolbar } from "./toolbar.ts";

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    lagroom?: Shell;
  }
}

const LONGEST_STEP_S = 0.5;
const LEAVE_MS = 3000;
const WAITING_VIEW = { position: vec(0, 1.6, 2), target: vec(0, 1.4, -4) };

/** Fetches all that a game needs. Doing so before joining keeps the others from waiting. */
export async function preload(game: PageGame, watching = false): Promise<[MakeClient, SceneDefinition]> {
  // Labels are drawn once, so their font must be there first.
  const [make, scene] = await Promise.all([
    loadMaker(game, watching),
    loadScene(game),
    document.fonts.load(`1em ${FONT}`),
  ]);
  return [make, scene];
}

/** The page once it is in 3D: the stage, panels, devices and frame loop. Between matches it shows an empty room. */
export class Shell {
  readonly element = el("div", { className: "play" });
  /** `frameMs` is the time that the browser gave the frame, and `localMs` is that on the page's clock. */
  readonly events = createNanoEvents<{ frame(localMs: number, frameMs: number): void }>();
  readonly stage: Stage;
  readonly panels = new Panels();
  readonly screen: Screen;
  readonly headset: PageHeadset;
  readonly force: PageForce;
  readonly hud: Hud;
  readonly menu: Menu = new Menu(this);
  match: Match | undefined;
  /** Whether a controller's menu button opens the menu. */
  menuButton = true;

  readonly #toolbar: Toolbar;
  readonly #waitingRoom = roomShell();
  readonly #covered: () => Covered;
  #lastMs = 0;

  constructor(readonly server: Server) {
    const stage = (this.stage = new Stage(this.element));
    document.body.replaceChildren(this.element);
    stage.drawing = server.link.get("draw") !== "off";
    this.screen = new Screen(stage.renderer.domElement, stage.camera);
    this.headset = new PageHeadset(stage, this.panels);
    this.force = new PageForce(this.panels, server.link.get("forcePort"));
    this.hud = new Hud(this.element);
    this.#toolbar = new Toolbar(this);
    panelsOnScreen(this.panels, this.element);
    this.#covered = watchCover(this.element);
    stage.scene.add(this.#waitingRoom);
    stage.rig.add(this.hud.floating);
    this.headset.on("interrupted", () => this.match?.interrupt());
    // Whoever recentres between trials wants to face the game again. In a trial, nobody is moved.
    this.headset.on("reset", (recovered) => recovered || this.#running || this.headset.recentre());
    this.headset.on("menu", () => this.menuButton && this.menu.toggle());
    document.addEventListener("visibilitychange", () => this.headset.visible || this.match?.interrupt());
    stage.renderer.setAnimationLoop((frameMs) => this.#frame(frameMs));
    window.lagroom = this;
  }

  get device(): Device {
    if (this.headset.active) return this.headset.kind;
    return this.screen.touch ? "touch" : "mouse";
  }

  get layout(): Layout {
    return this.headset.hands[preferences.hand].layout;
  }

  /** Plays in a room that the SDK has joined, instead of the one before, which the caller leaves. */
  async play(room: Room, options: MatchOptions = {}): Promise<Match> {
    const served = Object.entries(this.server.config.games).find(([, game]) => game.room === room.name);
    const game = pickGame(this.server.games, options.game ?? served?.[0] ?? room.name);
    const session = await Session.open(room);
    const [make, definition] = await preload(game, session.seat === 0);
    const client = make(session);
    this.stop();
    this.headset.recentre();
    return (this.match = new Match(this, game, client, definition, options));
  }

  /** Goes back to the empty room. */
  stop(): void {
    this.match?.dispose();
    this.match = undefined;
    this.hud.show([], "", "");
    this.hud.warning = "";
  }

  /** Leaves for the landing page. */
  async quit(): Promise<void> {
    const client = this.match?.client;
    this.stop();
    // A server that has fallen silent never confirms.
    await Promise.race([client?.leave(), new Promise((resolve) => setTimeout(resolve, LEAVE_MS))]);
    history.replaceState(null, "", homeLink());
    location.reload();
  }

  get #running(): boolean {
    return this.match?.view.phase === "countdown" || this.match?.view.phase === "playing";
  }

  #frame(frameMs: number): void {
    const { stage, headset, match } = this;
    const inVr = headset.read(match?.stand ?? ORIGIN, frameMs);
    const nowMs = inVr ? headset.localMs : frameMs;
    const stepS = Math.min(LONGEST_STEP_S, Math.max(0, nowMs - this.#lastMs) / 1000);
    this.#lastMs = nowMs;
    stage.sound.muted = preferences.muted;
    this.#waitingRoom.visible = !match;
    if (inVr) headset.step(stepS);
    else if (!match) stage.look(WAITING_VIEW);
    // A prompt in mid-trial must not move the scene under the player's pointer.
    const between = match?.view.phase === "lobby" || match?.view.phase === "results";
    stage.avoid(between && !inVr ? this.#covered() : UNCOVERED);
    match?.frame(nowMs, stepS);
    this.events.emit("frame", nowMs, frameMs);
    this.hud.step(stepS, inVr ? headset.head : undefined);
    this.#toolbar.update(nowMs);
    stage.render();
  }
}
