// The contract between the page and a game's scene. The module that a game's definition gives as its `scene`
// default-exports a `SceneDefinition`. The page draws the avatars, lobby, countdown and menus.
import type { Group, Object3D } from "three";
import type { Pose } from "../../../schema/pose.ts";
import type { Bounds, Vec3 } from "../../../schema/vector.ts";
import type { GameClient } from "../../net/game.ts";
import type { GameView } from "../../net/view.ts";
import type { AvatarLook } from "../../three/avatar-model.ts";
import type { Looks } from "../../three/models.ts";
import type { HandsOptions } from "../../three/player.ts";
import type { Sound } from "../../three/kit/sound.ts";
import type { StylusShown } from "../../three/kit/stylus.ts";
import type { Panels } from "../panels/panels.ts";
import type { NetcodeGuide } from "./netcode.ts";

export interface SceneDefinition<View extends GameView = GameView, Client extends GameClient = GameClient> {
  /** What to do, in two or three short sentences. The page adds the controls of the device in use. */
  instructions: string[];
  /** Offered to whoever creates a room, where the server lets players choose. */
  choices?: RoomChoice[];
  /** What the page tells the players about the netcodes. Default: nothing. */
  netcodes?: NetcodeGuide<View>;
  /** How `npm run screenshots` takes the game's picture. */
  picture?: Picture<View>;
  create(context: SceneContext<Client>): Scene<View>;
}

export interface RoomChoice {
  label: string;
  option: "seats" | "scheme" | "seating" | `rules.${string}`;
  /** The first is the default, and is not sent. */
  values: readonly (string | number | boolean)[];
  /** What the list calls each value. Default: the value itself. */
  labels?: string[];
}

/** The picture is taken by a spectator of a room of bots. */
interface Picture<View> {
  /** Default: the scene's `overview`. */
  from?: Viewpoint;
  /** Default: four seconds into the trial. */
  when?(view: View): boolean;
}

export interface SceneContext<Client extends GameClient = GameClient> {
  /** Add everything to this. The page frees its geometries, materials and textures at the end. */
  root: Group;
  /** Its loops are stopped at the end. */
  sound: Sound;
  /** Shakes one's own controller or phone. `strength` runs from 0 to 1. `view.force` is felt without any call. */
  vibrate(strength: number, durationMs: number): void;
  /** For prompts. It and `client` are missing in a replay. Draw from the view alone, and use `client` only to send. */
  panels?: Panels;
  client?: Client;
  /** True in a study. The scene must then say nothing of anyone's link, which may be the condition under test. */
  blind?: boolean;
}

export interface Scene<View extends GameView = GameView> {
  /** Where a seat's feet are at the start, and which way it faces. */
  stand(seat: number, view: View): Pose;
  /** The radius of a circle that the page draws on the floor at each player's stand. Default: none. */
  circleM?: number;
  /** Asked in every frame, so it may follow the view. Its `mode` must not change. */
  controls(view: View): Controls;
  /** Where a spectator starts. They orbit its target. */
  overview: Viewpoint;
  /** A player's cameras, the first by default. Without any, a screen shows what the head sees. Bodies within a metre are left out. */
  cameras?: SceneCamera<View>[];
  /** Called in every frame. `view.seat` is 0 for a spectator. A replay may jump, or run backwards. */
  update(view: View, stepS: number): void;
  /** Shown during a trial: a headline, then details. A changed line is redrawn, so count whole seconds. */
  hud(view: View): string[];
  /** Shown after a trial: a headline, then details. */
  results(view: View): string[];
  /** With this the page draws a stylus in place of each player's main hand. `heldStyluses` is the plainest. */
  styluses?(view: View): StylusShown[];
  /** What is drawn for a body. With this the page highlights the one that a hand would grab. */
  objectOf?(id: string): Object3D | undefined;
  /** The page draws the platforms with these, by kind. Default: a plain deck. */
  platformLooks?: Looks;
  /** Makes a seat's avatar, in place of the page's own. */
  avatar?(this: void, seat: number): AvatarLook;
  dispose?(): void;
}

export interface Viewpoint {
  position: Vec3;
  target: Vec3;
  /** Vertical. Default 60. */
  fovDeg?: number;
  /** The width over the height of what must stay in view. A narrower screen gets a wider angle. Default 1.5. */
  aspect?: number;
}

export interface SceneCamera<View> {
  name: string;
  /** `seat` is one's own, or the one that a spectator follows. */
  at(view: View, seat: number): Viewpoint;
  /**
   * A headset normally stays at its stand. With this it rides at the camera, level, and a metre of head movement is
   * this many metres in the world. The avatar stays at its stand.
   */
  rideScale?: number;
}

export type Controls = HandsControls | StylusControls | DriveControls;

/** Grab, throw and catch `view.bodies`, and walk about the level: see docs/three.md. */
export interface HandsControls extends HandsOptions {
  mode: "hands";
}

/**
 * The dominant hand holds a stylus. On a screen the pointer moves its tip in a plane, and the wheel, W and S, or two
 * buttons move that plane along its normal, until the next trial starts. The pointer's button is also the hand's
 * `trigger` and `grip`.
 */
export interface StylusControls {
  mode: "stylus";
  /** The tip starts at `point`. `normal` is a unit vector towards the player. */
  plane: { point: Vec3; normal: Vec3 };
  /** On a screen the tip stays inside. */
  bounds: Bounds;
  /** How far the tip is in front of the hand's pose, along its -z. Default 0. */
  tipM?: number;
  /** On a screen, where the stylus points. Default: away from the player, inwards and down. */
  direction?: Vec3;
  /**
   * On a screen, holding the button or Space takes the tip `depthM` behind the plane, in `overS`. It stays under the
   * pointer, and so meets what is pointed at. `verb` names that, such as "push".
   */
  press?: { depthM: number; overS: number; verb: string };
  /** The `view.force` at which vibration, the arrow and a force-feedback device are full. */
  fullForceN: number;
  /**
   * Where a force-feedback device's handle starts, and how many metres the tip goes for each of the handle's. Default:
   * the middle of `bounds`, whose width is 40 cm of the handle's. The game's client must be a `ForceSource`.
   */
  handle?: { position: Vec3; scale: number };
}

/** Both hands' `stick` gets the steering (x) and the throttle or brake (y). */
export interface DriveControls {
  mode: "drive";
}
