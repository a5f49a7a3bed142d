import type { Client } from "@colyseus/core";
import { type Involvement, type Placed, promote, rank, SMALL_ROOM, UNRANKED } from "../../netcode/ranks.ts";
import { coarsen, type Sample } from "../../schema/sample.ts";
import { Outgoing } from "../../schema/stream.ts";
import { BUTTONS_AT, TIERS } from "../../schema/tiers.ts";
import { position } from "../../schema/track.ts";
import { isBodyTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import { ZERO } from "../../schema/vector.ts";
import { Receiver } from "./receiver.ts";

/** A body's track that has been still this long is not repeated for a newcomer. */
const STALE_MS = 1000;
/** How often each receiver's neighbours are ranked. */
const RANK_MS = 500;
/** A session that opens this soon after the connection's last waits for the turn. */
const WELCOME_MS = 100;
/** A player's track is relayed at up to twice the tick rate, or at this if it is more. Acts add samples between ticks. */
const LEAST_LIMIT_HZ = 120;
/** A stalled link releases its samples all at once, so a track may save up this long. */
const BURST_MS = 2000;
const AVATAR = avatarTrack.id;

const isDue = (turn: number, turns: number): boolean => turn % Math.max(1, Math.round(turns)) === 0;

/** A sample that is being passed on. */
class Relayed extends Outgoing {
  /** Whether it is an avatar's with a change of buttons, which every tier is sent. */
  pressed = false;
  /** Whether its sender has left, so that it would be taken for a sample of the seat's next player. */
  orphaned = false;
  /** The time by which its track will have earned all the samples that it has been relayed. */
  paidMs = 0;
  #coarse: Outgoing[] | undefined;

  inTier(tier: number): Outgoing {
    return tier === 0 ? this : ((this.#coarse ??= [])[tier] ??= new Outgoing(coarsen(this, tier), tier));
  }
}

/** Passes samples on: each client gets a frame of its own, with everyone else's avatars in their tiers. */
export class Fanout {
  /** The netcode's `reliableFrames`. */
  reliable = false;
  readonly #receivers = new Map<string, Receiver>();
  /** The newest sample of each seat's avatar, and of every other track. */
  readonly #avatars = new Map<number, Relayed>();
  readonly #others = new Map<number, Relayed>();
  /** The samples since the last turn, in the order in which they came. */
  readonly #fresh: Relayed[] = [];
  #turns = 0;
  #crowded = false;

  /** `involved` is asked only in a crowd. */
  constructor(
    readonly involved: () => Involvement[],
    readonly tickHz: number,
  ) {}

  /** A client has joined or reconnected. One that had a session goes on with it. */
  connect(client: Client, seat: number): void {
    const listening = this.#receivers.get(client.sessionId)?.listening ?? false;
    const receiver = new Receiver(client, (seat) => this.#place(seat).position);
    this.#receivers.set(client.sessionId, Object.assign(receiver, { seat, listening }));
  }

  /** A client's connection has ended, and it may come back. */
  pause(client: Client): void {
    const receiver = this.receiverOf(client);
    if (receiver?.client === client) receiver.open = false;
  }

  disconnect(client: Client): void {
    this.#receivers.delete(client.sessionId);
  }

  receiverOf(client: Client): Receiver | undefined {
    return this.#receivers.get(client.sessionId);
  }

  /** A client has opened a session, which has none of the frames so far. */
  welcome(client: Client, nowMs: number): void {
    const receiver = this.receiverOf(client);
    if (!receiver) return;
    receiver.stream.restart();
    receiver.behind = true;
    // A slow link has several opening pings on their way, and only the first is answered ahead of the turn.
    if (receiver.listening) return;
    receiver.listening = true;
    // Opening and closing sessions without end must not keep the server coding keys.
    if (nowMs - receiver.welcomedMs < WELCOME_MS) return;
    receiver.welcomedMs = nowMs;
    if (this.#crowded) rank(receiver.tiers, this.#place(receiver.seat), this.#everyone(), this.involved());
    this.#serve(receiver, nowMs, []);
  }

  /** Forgets a seat that has been freed. */
  vacate(seat: number): void {
    this.#avatars.delete(seat);
    for (const sample of this.#fresh) if (sample.seat === seat) sample.orphaned = true;
    for (const [key, sample] of this.#others) if (sample.seat === seat) this.#others.delete(key);
    for (const receiver of this.#receivers.values()) {
      receiver.tiers[seat] = UNRANKED;
      if (receiver.seat === seat) receiver.seat = 0;
    }
  }

  /** Returns whether the sample is an avatar's whose buttons have changed. One over its track's limit is not passed on. */
  add(sample: Sample, nowMs: number): boolean {
    const relayed = new Relayed(sample);
    const { seat, track, values } = sample;
    const newest = track === AVATAR ? this.#avatars : this.#others;
    const key = (track << 8) | seat;
    const before = newest.get(key);
    relayed.paidMs = Math.max(before?.paidMs ?? 0, nowMs) + 1000 / Math.max(LEAST_LIMIT_HZ, 2 * this.tickHz);
    if (seat !== 0 && relayed.paidMs > nowMs + BURST_MS) return false;
    relayed.pressed = track === AVATAR && before !== undefined && before.values[BUTTONS_AT] !== values[BUTTONS_AT];
    newest.set(key, relayed);
    // Turns begin with the first client, and the server may publish for long before that.
    if (this.#receivers.size > 0) this.#fresh.push(relayed);
    return relayed.pressed;
  }

  /** Sends the samples so far without waiting for the turn: to everyone, or to those who have `seat` in their first tier. */
  hurry(nowMs: number, seat?: number): void {
    if (seat === undefined && this.#crowded) {
      const involved = this.involved();
      for (const receiver of this.#receivers.values())
        if (receiver.seat !== 0) promote(receiver.tiers, this.#place(receiver.seat).position, involved);
    }
    for (const receiver of this.#receivers.values()) {
      if (receiver.behind) continue;
      if (seat === undefined || (receiver.seat !== seat && this.#tierOf(receiver, seat) === 0))
        this.#serve(receiver, nowMs, []);
    }
  }

  /** Sends everyone their frame. Turns come `turnMs` apart. */
  turn(nowMs: number, turnMs: number): void {
    const wasCrowded = this.#crowded;
    this.#crowded = this.#avatars.size > SMALL_ROOM + 1;
    const due = this.#crowded ? this.#planTiers(turnMs, !wasCrowded) : [];
    for (const receiver of this.#receivers.values()) {
      this.#serve(receiver, nowMs, due);
      receiver.offered = 0;
    }
    this.#fresh.length = 0;
  }

  /** A spectator stands nowhere, and gets everything. A newcomer is in the second tier until it has been ranked. */
  #tierOf({ seat: own, tiers }: Receiver, seat: number): number {
    if (!this.#crowded || own === 0 || seat === 0) return 0;
    return tiers[seat] === UNRANKED ? 1 : tiers[seat]!;
  }

  #place(seat: number): Placed {
    const avatar = this.#avatars.get(seat);
    return { seat, position: avatar ? position.unpack(avatar.values, 0) : ZERO };
  }

  #everyone(): Placed[] {
    return [...this.#avatars.keys()].filter((seat) => seat !== 0).map((seat) => this.#place(seat));
  }

  /** Ranks some of the receivers, and returns by tier the avatars whose turn it is. Both are spread over the turns. */
  #planTiers(turnMs: number, afresh: boolean): Relayed[][] {
    const turn = this.#turns++;
    const avatars = [...this.#avatars.values()];
    const everyone = this.#everyone();
    const involved = this.involved();
    for (const { seat, tiers } of this.#receivers.values()) {
      if (afresh) tiers.fill(UNRANKED);
      if (seat !== 0 && (afresh || isDue(turn + seat, RANK_MS / turnMs)))
        rank(tiers, this.#place(seat), everyone, involved);
    }
    return TIERS.map(({ periodMs }) =>
      periodMs === 0 ? [] : avatars.filter(({ seat }) => isDue(turn + seat, periodMs / turnMs)),
    );
  }

  #serve(receiver: Receiver, nowMs: number, due: Relayed[][]): void {
    if (!receiver.listening || !receiver.open) return;
    if (receiver.congested) return void (receiver.behind = true);
    if (receiver.behind) this.#pickNewest(receiver, nowMs);
    else {
      this.#pickFresh(receiver);
      for (let tier = 1; tier < due.length; tier++) this.#pickDue(receiver, due[tier]!, tier);
    }
    receiver.behind = false;
    receiver.offered = this.#fresh.length;
    receiver.send(this.reliable, nowMs);
  }

  #pickNewest(receiver: Receiver, nowMs: number): void {
    for (const [seat, sample] of this.#avatars)
      if (!receiver.sits(seat)) receiver.add(sample.inTier(this.#tierOf(receiver, seat)));
    for (const sample of this.#others.values())
      if (!isBodyTrack(sample.track) || nowMs - sample.timeMs < STALE_MS) receiver.add(sample);
  }

  #pickFresh(receiver: Receiver): void {
    const fresh = this.#fresh;
    for (let i = receiver.offered; i < fresh.length; i++) {
      const sample = fresh[i]!;
      if (sample.orphaned || receiver.sits(sample.seat)) continue;
      const tier = sample.track === AVATAR ? this.#tierOf(receiver, sample.seat) : 0;
      if (tier === 0 || sample.pressed) receiver.add(sample.inTier(tier));
    }
  }

  #pickDue(receiver: Receiver, due: Relayed[], tier: number): void {
    for (const sample of due) {
      const { seat, timeMs } = sample;
      if (this.#tierOf(receiver, seat) === tier && !receiver.sits(seat) && timeMs !== receiver.sentMs[seat])
        receiver.add(sample.inTier(tier));
    }
  }
}
