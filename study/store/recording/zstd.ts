import { init } from "@bokuweb/zstd-wasm";

export { compress, decompress } from "@bokuweb/zstd-wasm";

let loading: Promise<void> | undefined;

/** Await this once before compressing or unpacking anything. It needs real time. */
export const loadCompression = (): Promise<void> => (loading ??= init());
