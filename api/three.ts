// The pieces of a page in Three.js, a game's contract with our page, and parts to draw with.
export {
  blobShadow,
  clock,
  easing,
  finish,
  FONT,
  heldStyluses,
  Label,
  type Loop,
  nameOf,
  painted,
  PALETTE,
  Particles,
  place,
  roomShell,
  seatColour,
  seatMark,
  Shapes,
  type Sound,
  type StylusShown,
  type Triple,
  wins,
  yawOf,
} from "../client/three/kit/index.ts";
export type { LabelOptions } from "../client/three/kit/label.ts";
export type { ParticleOptions } from "../client/three/kit/particles.ts";
export type { RoomOptions } from "../client/three/kit/room.ts";
export type { PartOptions } from "../client/three/kit/shapes.ts";
export type { OpenPanel, Panel } from "../client/app/panels/panels.ts";
export { ClaimTags } from "../client/app/scenes/claims.ts";
export { lengthOf, type NetcodeGuide } from "../client/app/scenes/netcode.ts";
export type {
  Controls,
  DriveControls,
  HandsControls,
  RoomChoice,
  Scene,
  SceneCamera,
  SceneContext,
  SceneDefinition,
  StylusControls,
  Viewpoint,
} from "../client/app/scenes/scene.ts";
export { Banner, scoredHud, scoreLines, verdict } from "../client/app/scenes/scored.ts";
export type { Arc } from "../client/three/arc.ts";
export { type AvatarLook, AvatarModel, type AvatarShown } from "../client/three/avatar-model.ts";
export { Avatars, type AvatarsOptions, RigidAvatar } from "../client/three/avatars.ts";
export { type ColliderOptions, hullOf, sceneryOf } from "../client/three/colliders.ts";
export { Highlight } from "../client/three/highlight.ts";
export { Level, type LevelHit } from "../client/three/level.ts";
export { type Looks, Models, type ModelsOptions } from "../client/three/models.ts";
export type { Guide, HandsOptions, PlayerSettings, Sight } from "../client/three/player.ts";
export { Playspace, type PlayspaceOptions } from "../client/three/playspace.ts";
export { ScreenHands } from "../client/three/screen/hands.ts";
export { ScreenOverlay } from "../client/three/screen/overlay.ts";
export { type Action, Screen } from "../client/three/screen/screen.ts";
export type { SharedView } from "../client/three/view.ts";
export { HeadsetHands } from "../client/three/xr/hands.ts";
export { Headset, type HeadsetEvents, type HeadsetOptions } from "../client/three/xr/headset.ts";
export type { Layout } from "../client/three/xr/layout.ts";
export type { XrRenderer } from "../client/three/xr/start.ts";
export type { InputKind, TrackedHand } from "../client/three/xr/tracked.ts";
export { vrButton } from "../client/three/xr/vr-button.ts";
