import { createNanoEvents } from "nanoevents";
import type { PageGame } from "../../../gamekit/game.ts";
import { facing, type Pose } from "../../../schema/pose.ts";
import { flat, flatDistance, sub } from "../../../schema/vector.ts";
import type { GameClient } from "../../net/game.ts";
import type { GameView } from "../../net/view.ts";
import { Level } from "../../three/level.ts";
import { catchUp, withoutHands } from "../../three/player.ts";
import type { Scene, SceneDefinition } from "../scenes/scene.ts";
import { place } from "../../three/kit/place.ts";
import { preferences } from "../preferences.ts";
import { Show } from "../stage/show.ts";
import { Watcher } from "../stage/watcher.ts";
import { Condition } from "./condition.ts";
import { Connection } from "./connection.ts";
import { Cues } from "./cues.ts";
import { givesForce } from "./force.ts";
import type { Host } from "./host.ts";
import { Lobby } from "./lobby.ts";
import { Pilot } from "./pilot.ts";
import { awaited } from "./waiting.ts";

export interface MatchOptions {
  /** Default: worked out from the room's name. */
  game?: PageGame;
  /** Someone else, such as a study, runs the session: no lobby, results, invitations or word of the network. */
  managed?: boolean;
  /** Whether an outage of this seat may be a condition under test, which the page must not give away. Default: no. */
  planned?(this: void, seat: number): boolean;
}

const FIRST_PERSON_FOV_DEG = 66;
/** A player who is further than this from their stand is put back on it as they get ready. */
const STRAYED_M = 0.4;

/** One stay in one room: each frame's input, view, camera and panels. */
export class Match {
  readonly events = createNanoEvents<{ view(view: GameView): void }>();
  view: GameView;
  readonly show: Show;
  /** A player has the first, and a spectator the second. */
  readonly pilot: Pilot | undefined;
  readonly watcher: Watcher | undefined;
  /** An index of the scene's cameras. */
  camera = 0;
  readonly connection: Connection;
  /** Missing where someone else runs the session. */
  readonly condition: Condition | undefined;
  readonly #level: Level;
  readonly #cues: Cues;
  readonly #lobby: Lobby | undefined;
  /** What the player last asked for. A slow link takes a while to confirm it. */
  #asked: { trial: number; ready: boolean } | undefined;

  constructor(
    readonly host: Host,
    readonly game: PageGame,
    readonly client: GameClient,
    readonly definition: SceneDefinition,
    readonly options: MatchOptions,
  ) {
    const { stage, panels } = host;
    const vibrate = (strength: number, durationMs: number): void => this.#vibrate(strength, durationMs);
    this.view = client.frame(performance.now());
    this.#level = new Level(client.session);
    this.show = new Show(stage, definition, { client, panels, vibrate, blind: options.managed }, this.#level);
    if (this.view.seat === 0) this.watcher = new Watcher(stage, this.scene);
    else {
      this.pilot = new Pilot(host, this.scene, this.#level, this.view, vibrate, givesForce(client));
      this.show.root.add(this.pilot.aids);
      host.element.append(this.pilot.widgets);
    }
    this.connection = new Connection(host, client.session, options.managed);
    // A request that was on its way when the connection dropped is lost.
    client.session.events.on("resumed", () => (this.#asked = undefined));
    this.#cues = new Cues(stage.sound, vibrate);
    if (options.managed) return;
    this.condition = new Condition(client, definition.netcodes, (line) => host.hud.say(line));
    this.#lobby = new Lobby(host, this);
  }

  get scene(): Scene {
    return this.show.scene;
  }

  /** A spectator in a headset stands where the overview is taken from. */
  get stand(): Pose {
    const { position, target } = this.scene.overview;
    return this.pilot?.stand ?? { position: flat(position), rotation: facing(flat(sub(target, position))) };
  }

  get isReady(): boolean {
    const { trial, players, seat } = this.view;
    if (this.#asked?.trial === trial) return this.#asked.ready;
    return players.some((player) => player.seat === seat && player.ready);
  }

  /** Also puts a player who has strayed back on their stand, since a game may wait for that. */
  ready(ready = true): void {
    const head = this.pilot?.last?.head.position;
    if (ready && head && flatDistance(head, this.stand.position) > STRAYED_M) this.pilot?.recentre();
    this.#asked = { trial: this.view.trial, ready };
    this.client.ready(ready);
  }

  /** Drops whatever is held, now, since no more frames may come. */
  interrupt(): void {
    this.host.force.device.release();
    const last = this.pilot?.last;
    if (last) this.view = this.client.frame(performance.now(), withoutHands(last));
  }

  frame(nowMs: number, stepS: number): void {
    const { host, pilot, client, show } = this;
    const times = pilot && !host.headset.active ? catchUp(nowMs, stepS) : [nowMs];
    for (const localMs of times) {
      const input = pilot?.input(this.view, localMs, stepS / times.length);
      this.view = client.frame(localMs, input && this.connection.unsure ? withoutHands(input) : input);
      this.#cues.update(this.view);
      this.condition?.see(this.view);
    }
    const { view } = this;
    if (pilot?.takesHandle && givesForce(client)) {
      // Frames go on behind a headset's system menu, where the player cannot see what would push them.
      if (host.headset.visible) host.force.render(client);
      else host.force.device.release();
      const { reading } = host.force.device;
      if (reading) view.forceDevice = reading;
    }
    this.#aim(stepS);
    show.inHeadset = host.headset.active;
    show.followed = this.watcher?.following ?? 0;
    show.update(view, stepS);
    pilot?.feel(view);
    const running = view.phase === "playing" || view.phase === "countdown";
    const count = view.phase === "countdown" ? String(Math.ceil(-view.elapsedS)) : "";
    host.hud.show(running ? this.scene.hud(view) : [], count, (view.phase !== "results" && pilot?.hint) || "");
    const { planned = () => false } = this.options;
    const warnings = this.connection.warnings(awaited(client, view, planned), planned(view.seat));
    const { warning } = host.force;
    host.hud.warning = warnings.length > 0 ? [...warnings, warning].join("\n").trim() : warning;
    this.#lobby?.update(view);
    this.events.emit("view", view);
  }

  dispose(): void {
    for (const part of [this.connection, this.#lobby, this.watcher, this.pilot, this.show, this.#level])
      part?.dispose();
  }

  #aim(stepS: number): void {
    const { stage, headset } = this.host;
    const { view, watcher } = this;
    const camera = this.scene.cameras?.[this.camera] ?? this.scene.cameras?.[0];
    const seat = watcher?.following ?? view.seat;
    if (headset.active) {
      if (!camera?.rideScale || seat === 0) return;
      const { position, target } = camera.at(view, seat);
      headset.ride(position, sub(target, position), camera.rideScale);
    } else if (watcher) {
      watcher.camera = this.camera;
      watcher.update(view, stepS);
    } else if (camera) stage.look(camera.at(view, seat));
    else if (this.pilot?.last) {
      place(stage.camera, this.pilot.last.head);
      stage.zoom(FIRST_PERSON_FOV_DEG);
    }
  }

  #vibrate(strength: number, durationMs: number): void {
    const { headset, screen } = this.host;
    const { seat, bodies } = this.view;
    if (seat === 0) return;
    const hand = bodies.find(({ holder }) => holder === seat)?.hand ?? preferences.hand;
    if (headset.active) headset.hands[hand].vibrate(strength, durationMs);
    // A phone's motor has one strength.
    else if (screen.touch) navigator.vibrate?.(Math.round(durationMs * strength));
  }
}
