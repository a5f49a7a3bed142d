import { McapStreamReader, type TypedMcapRecord } from "@mcap/core";
import { decompress } from "fzstd";
import { LagroomError } from "../../../core/error.ts";
import { type About, type Channels, type Frame, PROFILE, type Timed, type Topic, VERSION } from "./format.ts";

function undamaged<T>(part: string, decode: () => T): T {
  try {
    return decode();
  } catch (cause) {
    throw new LagroomError(`This recording's ${part} is damaged. Copy the file again from its source.`, { cause });
  }
}

/** One trial's MCAP file. Each channel is unpacked only when it is asked for. It runs in Node and in browsers. */
export class Recording<View extends Frame = Frame> {
  readonly about: About;
  /** It was closed at the trial's end. Otherwise it holds what there was up to the last second or so. */
  readonly complete: boolean = false;
  /** It has MCAP's footer. */
  readonly sealed: boolean;
  /** The bytes up to the end of the last whole record. */
  readonly wholeBytes: number = 0;
  readonly topics: Topic[] = [];
  /** By channel: the bytes of each of its chunks, with the channel's record that comes just before it. */
  readonly #parts: Uint8Array[][] = [];

  static async open<View extends Frame = Frame>(bytes: Uint8Array): Promise<Recording<View>> {
    return new Recording<View>(bytes);
  }

  private constructor(bytes: Uint8Array) {
    // A power cut can leave zeros where the last records should be.
    bytes = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
    const reader = new McapStreamReader({
      includeChunks: true,
      validateCrcs: false,
      decompressHandlers: { zstd: () => new Uint8Array() },
    });
    reader.append(bytes);
    let channel = { id: 0, from: 0 };
    let about: Map<string, string> | undefined;
    try {
      for (let record; (record = reader.nextRecord()); this.wholeBytes = bytes.length - reader.bytesRemaining()) {
        if (record.type === "Header" && record.profile !== PROFILE) break;
        if (record.type === "Metadata" && record.name === "about") about = record.metadata;
        if (record.type === "Metadata" && record.name === "end") this.complete = true;
        if (record.type === "Channel") {
          this.topics[record.id] = record.topic as Topic;
          channel = { id: record.id, from: this.wholeBytes };
        }
        if (record.type === "Chunk")
          (this.#parts[channel.id] ??= []).push(bytes.subarray(channel.from, bytes.length - reader.bytesRemaining()));
      }
    } catch {
      // What came before the damage is still good.
    }
    if (!about) throw new LagroomError("This is not a Lagroom recording, or it was cut off before its first record.");
    if (about.get("version") !== String(VERSION))
      throw new LagroomError(`This recording has version ${about.get("version")}, and this Lagroom reads ${VERSION}.`);
    this.about = undamaged("header", () => JSON.parse(about.get("json") ?? "{}") as About);
    this.sealed = reader.done();
  }

  /** The seats whose views it holds. */
  get viewers(): number[] {
    return this.topics
      .flatMap((topic) => (topic.startsWith("/view/") ? [Number(topic.slice(6))] : []))
      .sort((a, b) => a - b);
  }

  /** A channel's messages, as they were written. `everyMs` thins them out, which saves most of the time. */
  read<Name extends Topic>(topic: Name, everyMs = 0): Timed<Channels<View>[Name]>[] {
    return undamaged(`channel ${topic}`, () => this.#read(topic, everyMs));
  }

  #read<Name extends Topic>(topic: Name, everyMs: number): Timed<Channels<View>[Name]>[] {
    const decoder = new TextDecoder();
    const messages: Timed<Channels<View>[Name]>[] = [];
    let nextMs = -Infinity;
    const zstd = (data: Uint8Array): Uint8Array => decompress(data);
    const reader = new McapStreamReader({ noMagicPrefix: true, decompressHandlers: { zstd } });
    for (const part of this.#parts[this.topics.indexOf(topic)] ?? []) reader.append(part);
    for (let record: TypedMcapRecord | undefined; (record = reader.nextRecord());) {
      if (record.type !== "Message") continue;
      const timeMs = Number(record.logTime) / 1e6;
      if (timeMs < nextMs) continue;
      if (everyMs > 0) nextMs = (Math.floor(timeMs / everyMs) + 1) * everyMs;
      messages.push({ timeMs, value: JSON.parse(decoder.decode(record.data)) as Channels<View>[Name] });
    }
    return messages;
  }

  /** What a seat was shown, frame by frame. */
  views(seat: number, everyMs = 0): View[] {
    return this.read(`/view/${seat}`, everyMs).map(({ value }) => value as View);
  }
}
