import "../core/version.ts";

export * from "./browser.ts";
export { linkFromText, readTrace } from "./files.ts";
export { type ImpairmentOptions, ImpairmentPlugin } from "./plugin.ts";
export { parseTrace, type Recording, type TraceOptions } from "./trace/parse.ts";
