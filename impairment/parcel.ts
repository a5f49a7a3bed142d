import { scheduler } from "../core/scheduler.ts";
import type { Task } from "../core/tasks.ts";
import type { Carrier, Frame } from "./model/frame.ts";

/** Where a frame is going. It may keep `data`. */
export interface Receiver {
  deliver(data: Uint8Array): void;
}

/**
 * A frame, its contents and the task that delivers it. Whatever lives as long as a delay is copied by the garbage
 * collector, which would cost more than all the rest, so parcels are used again and their contents share slabs.
 */
interface Parcel extends Frame, Omit<Task, "atMs"> {
  to: Receiver;
  slab: Uint8Array;
  offset: number;
}

const SLAB_BYTES = 16 * 1024;
/** A waiting frame keeps its whole slab alive, so a backlog longer than this gets memory of its own. */
const MOST_SHARING = 64;
const MOST_SPARE = 1024;
const NOTHING = new Uint8Array();
const NOWHERE: Receiver = { deliver: () => {} };

const spare: Parcel[] = [];
/** Each part is written once, so a receiver can be given a view of it. */
let slab: Uint8Array = NOTHING;
let usedBytes = 0;

/** Copies `data`, since Colyseus writes the next patch over this one, and some transports the next message. */
export function pack(pipe: Carrier, data: Uint8Array, to: Receiver, datagram: boolean, nowMs: number): Frame {
  const bytes = data.length;
  const shares = pipe.queued < MOST_SHARING;
  if (shares && usedBytes + bytes >= slab.length) [slab, usedBytes] = [allocate(Math.max(SLAB_BYTES, bytes)), 0];
  const parcel = spare.pop() ?? blank();
  parcel.atMs = parcel.sentMs = nowMs;
  parcel.run = arrive;
  parcel.pipe = pipe;
  parcel.to = to;
  parcel.slab = shares ? slab : allocate(bytes);
  parcel.offset = shares ? usedBytes : 0;
  parcel.bytes = bytes;
  parcel.datagram = datagram;
  parcel.held = parcel.lost = false;
  parcel.slab.set(data, parcel.offset);
  if (shares) usedBytes += bytes;
  return parcel;
}

/** Views of a Buffer are Buffers, which is what a server's transports and handlers expect. */
function allocate(bytes: number): Uint8Array {
  return typeof Buffer === "undefined" ? new Uint8Array(bytes) : Buffer.alloc(bytes);
}

/** Delivers a frame from `pack` at its `atMs`. */
export function depart(frame: Frame): void {
  const parcel = frame as Parcel;
  if (frame.atMs > frame.sentMs || frame.held || frame.pipe.queued > 1) return scheduler.add(parcel, frame.sentMs);
  // Nothing delays it, so it does not wait for a timer. It is not used again, since its pipe may yet duplicate it.
  frame.pipe.arrived(frame, frame.sentMs);
  parcel.to.deliver(contentsOf(parcel));
}

/** Forgets the frames that have departed on these pipes. */
export function recall(pipes: Carrier[]): void {
  scheduler.cancelWhere((task) => {
    const ours = task.run === arrive && pipes.includes((task as Parcel).pipe);
    if (ours) empty(task as Parcel);
    return ours;
  });
}

function arrive(this: Parcel, _atMs: number, nowMs: number): void {
  const { to } = this;
  const data = contentsOf(this);
  this.pipe.arrived(this, nowMs);
  empty(this);
  if (spare.length < MOST_SPARE) spare.push(this);
  to.deliver(data);
}

function contentsOf({ slab, offset, bytes }: Parcel): Uint8Array {
  return slab.subarray(offset, offset + bytes);
}

/** A spare or cancelled parcel must not keep a client, a link or a slab alive. */
function empty(parcel: Parcel): void {
  parcel.pipe = undefined!;
  parcel.to = NOWHERE;
  parcel.slab = NOTHING;
}

function blank(): Parcel {
  return {
    atMs: NaN,
    run: arrive,
    order: 0,
    lane: 0,
    next: undefined,
    pipe: undefined!,
    to: NOWHERE,
    slab: NOTHING,
    offset: 0,
    bytes: 0,
    sentMs: NaN,
    era: 0,
    datagram: false,
    held: false,
    lost: false,
  };
}
