export * from "../api/schema.ts";
export { BalloonState } from "../rooms/balloon/state.ts";
export { CubesState } from "../rooms/cubes/state.ts";
export { FireState } from "../rooms/fire/state.ts";
export { RaceState } from "../rooms/race/state.ts";
export { RingState } from "../rooms/ring/state.ts";
export { ThresholdState, type ThresholdStep } from "../rooms/threshold/state.ts";
