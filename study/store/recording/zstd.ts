// Recordings hold standard Zstandard frames (RFC 8878), so they do not depend on the library that wrote them.
// Node has Zstandard only from version 22. Reading uses fzstd, since this library copies its output byte by byte.
import type { Zstd } from "@hpcc-js/wasm-zstd";
import { loading } from "../../../core/loading.ts";

let loaded: Promise<void> | undefined;
let zstd: Zstd;

/** Await this once before compressing anything. */
export const loadCompression = (): Promise<void> =>
  (loaded ??= loading(import("@hpcc-js/wasm-zstd").then(async ({ Zstd }) => void (zstd = await Zstd.load()))));

export const compress = (data: Uint8Array, level: number): Uint8Array => zstd.compress(data, level);
