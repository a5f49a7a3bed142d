export * from "../rooms/balloon/state.ts";
export * from "../api/schema.ts";
export * from "../rooms/cubes/state.ts";
export * from "../rooms/fire/state.ts";
export * from "../rooms/race/state.ts";
export * from "../rooms/ring/state.ts";
export * from "../rooms/threshold/state.ts";
