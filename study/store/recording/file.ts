import { readFileSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { McapChunkBuilder, McapRecordBuilder } from "@mcap/core";
import { z } from "zod";
import { LagroomError } from "../../../core/error.ts";
import { parse } from "../../../core/parse.ts";
import { rounded } from "../../../core/rounded.ts";
import { appendAt, writing } from "../disk.ts";
import { type About, type Channels, type Frame, PROFILE, type Topic, VERSION } from "./format.ts";
import { Recording } from "./parse.ts";
import { compress } from "./zstd.ts";

export { loadCompression } from "./zstd.ts";

const ZSTD_LEVEL = 1;

function records(write: (builder: McapRecordBuilder) => void): Uint8Array {
  const builder = new McapRecordBuilder();
  write(builder);
  return builder.buffer;
}

function writeFooter(builder: McapRecordBuilder): void {
  builder.writeDataEnd({ dataSectionCrc: 0 });
  builder.writeFooter({ summaryStart: 0n, summaryOffsetStart: 0n, summaryCrc: 0 });
  builder.writeMagic();
}

/**
 * Writes one recording, by appending. The library's own writer is asynchronous and keeps a chunk until it is full, so
 * a crash would cost an unknown stretch of time.
 */
export class RecordingWriter {
  readonly #channels = new Map<Topic, { id: number; chunk: McapChunkBuilder }>();
  /** What is yet to reach the disk. After a failed write it waits here for the next. */
  readonly #unwritten = new McapRecordBuilder();
  #size = 0;
  #ended = false;

  /** Throws if the file exists. */
  constructor(
    readonly path: string,
    about: About,
  ) {
    const head = records((builder) => {
      builder.writeMagic();
      builder.writeHeader({ profile: PROFILE, library: `colyseus-lagroom ${about.packageVersion}` });
      const metadata = new Map(Object.entries({ version: String(VERSION), json: JSON.stringify(about) }));
      builder.writeMetadata({ name: "about", metadata });
    });
    writing(path, () => writeFileSync(path, head, { flag: "wx" }));
    this.#size = head.length;
  }

  write<Name extends Topic>(topic: Name, timeMs: number, value: Channels[Name]): void {
    let channel = this.#channels.get(topic);
    if (!channel) {
      channel = { id: this.#channels.size, chunk: new McapChunkBuilder({ useMessageIndex: false }) };
      this.#channels.set(topic, channel);
    }
    const logTime = BigInt(Math.max(0, Math.round(timeMs * 1e6)));
    const data = Buffer.from(JSON.stringify(rounded(value)));
    channel.chunk.addMessage({ channelId: channel.id, sequence: 0, logTime, publishTime: logTime, data });
  }

  /** Hands everything so far to the operating system, where it outlives the process. */
  flush(): void {
    this.#pack();
    if (this.#unwritten.length === 0) return;
    appendAt(this.path, this.#size, this.#unwritten.buffer, this.#ended);
    this.#size += this.#unwritten.length;
    this.#unwritten.reset();
  }

  /** After a `DiskError` it can be called again. */
  close(complete = true): void {
    this.#pack();
    if (!this.#ended && complete) this.#unwritten.writeMetadata({ name: "end", metadata: new Map() });
    if (!this.#ended) writeFooter(this.#unwritten);
    this.#ended = true;
    this.flush();
  }

  #pack(): void {
    if (this.#ended) return;
    for (const [topic, { id, chunk }] of this.#channels) {
      if (chunk.numMessages === 0) continue;
      this.#unwritten.writeChannel({ id, schemaId: 0, topic, messageEncoding: "json", metadata: new Map() });
      this.#unwritten.writeChunk({
        messageStartTime: chunk.messageStartTime,
        messageEndTime: chunk.messageEndTime,
        uncompressedSize: BigInt(chunk.byteLength),
        uncompressedCrc: crc32(chunk.buffer),
        compression: "zstd",
        records: compress(chunk.buffer, ZSTD_LEVEL),
      });
      chunk.reset();
    }
  }
}

export async function readRecording<View extends Frame = Frame>(path: string): Promise<Recording<View>> {
  parse("path of the recording", z.string(), path);
  try {
    return await Recording.open<View>(readFileSync(path));
  } catch (error) {
    throw error instanceof LagroomError ? new LagroomError(`Cannot read ${path}. ${error.message}`) : error;
  }
}

/** Undefined if it is missing, or if a power cut left nothing of it. */
export function readIfAny(path: string): Promise<Recording | undefined> {
  return readRecording(path).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof LagroomError || error.code === "ENOENT") return undefined;
    throw error;
  });
}

/** Gives a recording that a crash cut off the footer that other MCAP readers expect. It stays marked as incomplete. */
export async function sealRecording(path: string): Promise<void> {
  const recording = await readIfAny(path);
  if (recording && !recording.sealed) appendAt(path, recording.wholeBytes, records(writeFooter), true);
}
