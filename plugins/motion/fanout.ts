import type { Client } from "@colyseus/core";
import { inOneWrite } from "../../core/colyseus/batch.ts";
import {
  concerns,
  type Involvement,
  isFar,
  type Placed,
  promote,
  rank,
  SMALL_ROOM,
  UNRANKED,
} from "../../netcode/ranks.ts";
import { forward } from "../../schema/pose.ts";
import { channelOf } from "../../schema/sample.ts";
import { BUTTONS_AT, TIERS } from "../../schema/tiers.ts";
import { field, position } from "../../schema/track.ts";
import { isBodyTrack, isPoseTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import { type Vec3, ZERO } from "../../schema/vector.ts";
import { Bustle } from "./bustle.ts";
import { Deferred, withoutVelocity } from "./deferred.ts";
import type { Accepted } from "./intake.ts";
import type { Player } from "./player.ts";
import { Receiver } from "./receiver.ts";
import { Relayed } from "./relayed.ts";

/** A body's track that has been still this long is not repeated for a newcomer. */
const STALE_MS = 1000;
/** How often each receiver's neighbours are ranked. */
const RANK_MS = 500;
/** This many receivers are ranked in one turn, and share one search for the bodies that are in play. */
const RANKED_TOGETHER = 16;
/** A session that opens this soon after the connection's last waits for the turn. */
const WELCOME_MS = 100;
/** A player's track is relayed at up to twice the tick rate, or at this if it is more. Acts add samples between ticks. */
const LEAST_LIMIT_HZ = 120;
/** A stalled link releases its samples all at once, so a track may save up this long. */
const BURST_MS = 2000;
/** Acts add samples between turns. In a busy room, one that has yet to be sent gives way to another this soon after. */
const CLOSE_MS = 60;
const AVATAR = avatarTrack.id;

const isDue = (turn: number, turns: number): boolean => turn % Math.max(1, Math.round(turns)) === 0;

/** Passes samples on: each client gets a frame of its own, with everyone else's avatars in their tiers. */
export class Fanout {
  /** The netcode's `reliableFrames`. */
  reliable = false;
  readonly #bustle = new Bustle();
  readonly #receivers = new Map<string, Receiver>();
  /** The newest sample of each seat's avatar, and of every other track. */
  readonly #avatars = new Map<number, Relayed>();
  readonly #others = new Map<number, Relayed>();
  /** The samples since the last turn, in the order in which they came. */
  readonly #fresh: Relayed[] = [];
  readonly #deferred = new Deferred();
  #turns = 0;
  /** Whether there are tiers, as in a crowd or a busy room. */
  #tiered = false;

  /** `involved` is asked only while there are tiers. */
  constructor(
    readonly involved: () => Involvement[],
    readonly tickHz: number,
  ) {}

  get busy(): boolean {
    return this.#bustle.busy;
  }

  /** A client has joined or reconnected. One that had a session goes on with it. */
  connect(client: Client, player: Player | undefined): void {
    const listening = this.#receivers.get(client.sessionId)?.listening ?? false;
    const receiver = new Receiver(client, (seat) => this.#head(seat));
    this.#receivers.set(client.sessionId, Object.assign(receiver, { player, seat: player?.seat ?? 0, listening }));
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
    if (this.#tiered) rank(receiver.tiers, this.#place(receiver.seat), this.#everyone(), this.involved());
    this.#serve(receiver, nowMs);
  }

  /** Forgets a seat that has been freed. */
  vacate(seat: number): void {
    this.#avatars.delete(seat);
    for (const sample of this.#fresh) if (sample.seat === seat) sample.needless = true;
    for (const [key, sample] of this.#others) if (sample.seat === seat) this.#others.delete(key);
    this.#deferred.take((sender) => sender === seat);
    for (const receiver of this.#receivers.values()) {
      receiver.tiers[seat] = UNRANKED;
      if (receiver.seat === seat) Object.assign(receiver, { player: undefined, seat: 0 });
    }
  }

  /** Returns whether the sample is an avatar's whose buttons have changed. One over its track's limit is not passed on. */
  add(sample: Accepted, nowMs: number): boolean {
    const relayed = new Relayed(this.#bustle.busy && isPoseTrack(sample.track) ? withoutVelocity(sample) : sample);
    const { seat, track, values } = sample;
    const newest = track === AVATAR ? this.#avatars : this.#others;
    const key = channelOf(seat, track);
    const before = newest.get(key);
    relayed.paidMs = Math.max(before?.paidMs ?? 0, nowMs) + 1000 / Math.max(LEAST_LIMIT_HZ, 2 * this.tickHz);
    if (seat !== 0 && relayed.paidMs > nowMs + BURST_MS) return false;
    relayed.pressing = track === AVATAR && before !== undefined && before.values[BUTTONS_AT] !== values[BUTTONS_AT];
    newest.set(key, relayed);
    if (this.#bustle.busy && seat !== 0) this.#thin(key, relayed, before, sample.local);
    // Turns begin with the first client, and the server may publish for long before that.
    if (this.#receivers.size > 0) this.#fresh.push(relayed);
    return track === AVATAR && relayed.pressing;
  }

  /** Runs `send`, so that all that it sends a client leaves in one write. A busy room's batches see to that already. */
  together(send: () => void): void {
    if (this.#bustle.busy) return send();
    const refs = Array.from(this.#receivers.values(), ({ client }) => client.ref);
    inOneWrite(refs, send);
  }

  /** Sends everyone the samples so far without waiting for the turn. In a busy room, only those whom `news` concerns. */
  hurry(nowMs: number, news?: Involvement): void {
    const involved = !this.#tiered ? [] : news ? [news] : this.involved();
    for (const receiver of this.#receivers.values()) {
      if (involved.length > 0 && receiver.seat !== 0) promote(receiver.tiers, this.#head(receiver.seat), involved);
      if (!receiver.behind && !(news && this.#canWait(receiver, news))) this.#serve(receiver, nowMs);
    }
  }

  /** Sends the samples so far to those who have `seat` in their first tier, and in a busy room stand by it. */
  hurrySeat(nowMs: number, seat: number): void {
    for (const receiver of this.#neighbours(seat)) this.#serve(receiver, nowMs);
  }

  /** Whether `hurrySeat` has anyone to send to. */
  hasNeighbour(seat: number): boolean {
    return this.#neighbours(seat).length > 0;
  }

  /** Sends everyone their frame. Turns come `turnMs` apart, and `changes` counts the room's news so far. */
  turn(nowMs: number, turnMs: number, changes: number): void {
    const bustle = this.#bustle;
    const [wasTiered, wasBusy] = [this.#tiered, bustle.busy];
    bustle.turn(nowMs, turnMs, this.#avatars.size, changes);
    this.#tiered = bustle.busy || this.#avatars.size > SMALL_ROOM + 1;
    const due = this.#tiered ? this.#planTiers(turnMs, !wasTiered) : [];
    // Deferred samples go in the same frame as their sender's avatar, by whose time they are drawn.
    const deferred = wasBusy
      ? this.#deferred.take((seat) => !bustle.busy || isDue(this.#turns + seat, TIERS[1]!.periodMs / turnMs))
      : [];
    for (const receiver of this.#receivers.values()) {
      this.#serve(receiver, nowMs, due, deferred);
      receiver.offered = 0;
      receiver.holdPatches(bustle.busy && receiver.listening && receiver.open && !receiver.behind);
    }
    this.#fresh.length = 0;
  }

  /** In a busy room, keeps a body's sample for those who are far off, and lets a sample stand for one just `before` it. */
  #thin(key: number, sample: Relayed, before: Relayed | undefined, local?: boolean): void {
    const { seat, track, timeMs } = sample;
    if (isBodyTrack(track)) this.#deferred.add(key, sample, before, this.#head(seat), local);
    // A game's own track may need each of its samples.
    else if (track !== AVATAR) return;
    if (before && !before.pressing && timeMs - before.timeMs < CLOSE_MS) before.needless = true;
  }

  #neighbours(seat: number): Receiver[] {
    const head = this.#head(seat);
    const news = { seat, from: head, to: head };
    return [...this.#receivers.values()].filter(
      (it) => !it.behind && it.seat !== seat && this.#tierOf(it, seat) === 0 && !this.#canWait(it, news),
    );
  }

  /** Whoever made the news has already shown it. */
  #canWait({ seat }: Receiver, news: Involvement): boolean {
    return this.#bustle.busy && (seat === 0 || seat === news.seat || !concerns(news, this.#head(seat)));
  }

  /** Whether a receiver whose head is at `head` gets a body's sample only at the second tier's rate. */
  #isFarOff(receiver: Receiver, head: Vec3, { seat, place }: Relayed): boolean {
    return place !== undefined && this.#tierOf(receiver, seat) !== 0 && isFar(head, place);
  }

  /** A spectator stands nowhere, and gets everything. A newcomer is in the second tier until it has been ranked. */
  #tierOf({ seat: own, tiers }: Receiver, seat: number): number {
    if (!this.#tiered || own === 0 || seat === 0) return 0;
    return tiers[seat] === UNRANKED ? 1 : tiers[seat]!;
  }

  #head(seat: number): Vec3 {
    const avatar = this.#avatars.get(seat);
    return avatar ? (avatar.place ??= position.unpack(avatar.values, 0)) : ZERO;
  }

  #place(seat: number): Placed {
    const avatar = this.#bustle.busy ? this.#avatars.get(seat) : undefined;
    return { seat, position: this.#head(seat), gaze: avatar && forward(field.pose.unpack(avatar.values, 0).rotation) };
  }

  #everyone(): Placed[] {
    return [...this.#avatars.keys()].filter((seat) => seat !== 0).map((seat) => this.#place(seat));
  }

  /** Ranks some of the receivers, and returns by tier the avatars whose turn it is. Both are spread over the turns. */
  #planTiers(turnMs: number, afresh: boolean): Relayed[][] {
    const turn = ++this.#turns;
    const avatars = [...this.#avatars.values()];
    let everyone: Placed[] | undefined;
    let involved: Involvement[] | undefined;
    for (const { seat, tiers } of this.#receivers.values()) {
      if (afresh) tiers.fill(UNRANKED);
      if (seat !== 0 && (afresh || isDue(turn + Math.ceil(seat / RANKED_TOGETHER), RANK_MS / turnMs)))
        rank(tiers, this.#place(seat), (everyone ??= this.#everyone()), (involved ??= this.involved()));
    }
    return TIERS.map(({ periodMs }) =>
      periodMs === 0 ? [] : avatars.filter(({ seat }) => isDue(turn + seat, periodMs / turnMs)),
    );
  }

  /** Sends one receiver a frame. At a turn, `due` has the later tiers' avatars and `deferred` their bodies' samples. */
  #serve(receiver: Receiver, nowMs: number, due: Relayed[][] = [], deferred: Relayed[] = []): void {
    if (!receiver.listening || !receiver.open) return;
    if (receiver.congested) return void (receiver.behind = true);
    if (receiver.behind) this.#pickNewest(receiver, nowMs);
    else {
      const head = this.#tiered ? this.#head(receiver.seat) : ZERO;
      this.#pickFresh(receiver, head);
      for (let tier = 1; tier < due.length; tier++) this.#pickDue(receiver, due[tier]!, tier);
      for (const sample of deferred)
        if (!receiver.sits(sample.seat) && this.#isFarOff(receiver, head, sample)) receiver.add(sample);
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

  #pickFresh(receiver: Receiver, head: Vec3): void {
    const fresh = this.#fresh;
    for (let i = receiver.offered; i < fresh.length; i++) {
      const sample = fresh[i]!;
      if (sample.needless || receiver.sits(sample.seat)) continue;
      const tier = sample.track === AVATAR ? this.#tierOf(receiver, sample.seat) : 0;
      const waits = sample.track === AVATAR ? tier !== 0 : this.#isFarOff(receiver, head, sample);
      if (!waits || sample.pressing) receiver.add(sample.inTier(tier));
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
