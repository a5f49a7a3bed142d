import { isUtf8 } from "node:buffer";
import { Protocol, Room } from "@colyseus/core";
import { decode } from "@colyseus/schema";
import { Unpackr } from "msgpackr";
import { requireUse } from "./missing.ts";

/** The low bits of a frame's first byte. The rest are modifiers. */
const CODE_MASK = 0x1f;
const SMALL_NUMBER = 0x80;
/** How many bytes give a string's length, by its first byte. A short string has its length in that byte. */
const LENGTH_BYTES: Record<number, number> = { 0xd9: 1, 0xda: 2, 0xdb: 4 };
/** Colyseus files the handlers of unknown types and of bytes under these names, and lets a client call them. */
const INTERNAL_TYPE = /^(\*$|_\$b)/;
/** As Colyseus decodes, but without references, by which a few bytes stand for a value of any size. */
const unpackr = new Unpackr({ useRecords: false, structuredClone: false });

requireUse(Room, "_$b");

function readType(frame: Buffer, it: { offset: number }): string | number | undefined {
  if (!decode.stringCheck(frame, it)) return decode.number(frame, it);
  const first = frame[it.offset++]!;
  const size = LENGTH_BYTES[first] ?? 0;
  const length = size === 0 ? first & 0x1f : frame.readUIntLE(it.offset, size);
  const name = frame.subarray(it.offset + size, (it.offset += size + length));
  return isUtf8(name) ? name.toString() : undefined;
}

/** Whether a client's frame is safe to hand to Colyseus. */
export function isReadable(frame: Buffer): boolean {
  const code = frame[0]! & CODE_MASK;
  if (code === Protocol.ROOM_DATA_BYTES && frame[1]! < SMALL_NUMBER) return true;
  if (code !== Protocol.ROOM_DATA && code !== Protocol.ROOM_DATA_BYTES && code !== Protocol.ROOM_REQUEST) return true;
  const it = { offset: 1 };
  try {
    if (code === Protocol.ROOM_REQUEST && !Number.isSafeInteger(decode.number(frame, it))) return false;
    const type = readType(frame, it);
    if (type === undefined || it.offset > frame.length || INTERNAL_TYPE.test(String(type))) return false;
    if (code !== Protocol.ROOM_DATA_BYTES && it.offset < frame.length) unpackr.unpack(frame.subarray(it.offset));
    return true;
  } catch {
    return false;
  }
}
