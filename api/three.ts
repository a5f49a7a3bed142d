// What a game's scene may import: its contract with the page, and parts to draw with.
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
} from "../client/app/kit/index.ts";
export type { LabelOptions } from "../client/app/kit/label.ts";
export type { ParticleOptions } from "../client/app/kit/particles.ts";
export type { RoomOptions } from "../client/app/kit/room.ts";
export type { PartOptions } from "../client/app/kit/shapes.ts";
export type { OpenPanel, Panel } from "../client/app/panels/panels.ts";
export { ClaimTags } from "../client/app/scenes/claims.ts";
export { lengthOf, type NetcodeGuide } from "../client/app/scenes/netcode.ts";
export type {
  Controls,
  RoomChoice,
  Scene,
  SceneCamera,
  SceneContext,
  SceneDefinition,
  StylusControls,
  Viewpoint,
} from "../client/app/scenes/scene.ts";
export { Banner, scoredHud, scoreLines, verdict } from "../client/app/scenes/scored.ts";
