import { writeFileSync } from "node:fs";
import { McapChunkBuilder, McapRecordBuilder } from "@mcap/core";
import { rounded } from "../../../core/rounded.ts";
import { appendAt, writing } from "../disk.ts";
import { type About, type Channels, PROFILE, type Topic, VERSION } from "./format.ts";
import { compress } from "./zstd.ts";

const ZSTD_LEVEL = 1;

function records(write: (builder: McapRecordBuilder) => void): Uint8Array {
  const builder = new McapRecordBuilder();
  write(builder);
  return builder.buffer;
}

/** The records that end every MCAP file. */
export const footer = (): Uint8Array => records(writeFooter);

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
        uncompressedCrc: process.getBuiltinModule("node:zlib").crc32(chunk.buffer),
        compression: "zstd",
        records: compress(chunk.buffer, ZSTD_LEVEL),
      });
      chunk.reset();
    }
  }
}
