export { Label, type LabelOptions } from "./label.ts";
export * from "./palette.ts";
export { type ParticleOptions, Particles } from "./particles.ts";
export { painted, place } from "./place.ts";
export { blobShadow, lights, type RoomOptions, roomShell, seatCircle } from "./room.ts";
export { type Finish, finish, type PartOptions, Shapes, type Triple } from "./shapes.ts";
export type { Cue, Loop, LoopName, Sound } from "./sound.ts";
export { stylusModel } from "./stylus.ts";
