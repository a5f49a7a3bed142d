export * from "../api/schema.ts";
export { BalloonState } from "../rooms/balloon/state.ts";
export { type CubeSample, CubesState, cubeTrack, roundTrack, servedTracks } from "../rooms/cubes/state.ts";
export { FireState } from "../rooms/fire/state.ts";
export { type Car, carTracks, type ControlsSample, controlsTrack, RaceState } from "../rooms/race/state.ts";
export { RingState } from "../rooms/ring/state.ts";
export { ThresholdState, type ThresholdStep } from "../rooms/threshold/state.ts";
