export * from "./fire.ts";
export * from "./game.ts";
export * from "./messages.ts";
export * from "./pose.ts";
export * from "./shared.ts";
export { type Sample, StreamReader, StreamWriter } from "./stream.ts";
export { defineTrack, type Field, field, type Track } from "./track.ts";
export * from "./tracks.ts";
export * from "./vector.ts";
