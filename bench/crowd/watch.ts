// One crowd in virtual time, and what a few of its members receive, spend and draw.
import type { Room } from "@colyseus/sdk";
import type { Session } from "../../client/net/index.ts";
import { socketEvents } from "../../core/colyseus/sdk.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import type { TieredSample } from "../../schema/sample.ts";
import { HANDS } from "../../schema/tracks.ts";
import { add, distance, length, scale, sub, type Vec3 } from "../../schema/vector.ts";
import { FRAME_MS, peopleIn, type Person } from "./people.ts";
import { begin, crowdRoom, deafen } from "./room.ts";
import { load, type Version } from "../versions.ts";

export const DELAY_MS = 30;
export const WATCHERS = 2;
const SETTLE_S = 3;
/** For this long after a change of tier, an avatar counts as changing. */
const CHANGE_MS = 600;

export interface Job {
  version: Version;
  players: number;
  sideM: number;
  seconds: number;
  /** How many players are replaced each second. */
  joinsPerS: number;
}

export interface Drawn {
  errorsM: number[];
  /** The sums of the squared second differences of the drawn hands, and of the real ones. */
  roughness: [drawn: number, real: number];
}

export interface Watched {
  /** For each second, with WebSocket framing. */
  bytesDown: number;
  frameMs: number;
  /** By tier, and last the avatars that have just changed theirs. */
  tiers: Drawn[];
}

interface Member {
  session: Session;
  person: Person;
}

const bend = ([a, b, c]: Vec3[]): number => length(sub(add(a!, c!), scale(b!, 2))) ** 2;

class Watcher {
  bytes = 0;
  cpuMs = 0;
  readonly #tiers: { tier: number; sinceMs: number }[] = [];
  readonly #trails = new Map<string, Vec3[]>();

  constructor(
    readonly member: Member,
    version: Version,
  ) {
    const { room, outbox } = member.session;
    const { original } = shadow(socketEvents(room.connection), "onmessage", (event: { data: ArrayBuffer }) => {
      this.bytes += event.data.byteLength + (event.data.byteLength < 126 ? 2 : 4);
      this.#timed(() => original(event));
    });
    if (version === "release") return;
    const { original: receive } = shadow(outbox, "receive", (frame): TieredSample[] => {
      const samples = receive(frame);
      for (const { seat, tier } of samples)
        if (this.#tiers[seat]?.tier !== tier) this.#tiers[seat] = { tier, sinceMs: performance.now() };
      return samples;
    });
  }

  /** Plays a frame, and adds what it drew to `tiers`. */
  frame(frame: number, frameMs: number, people: Map<number, Person>, tiers: Drawn[] | undefined): void {
    const { session, person } = this.member;
    const figure = person(frame);
    const avatars = this.#timed(() => {
      begin(session, frameMs, figure);
      const drawn = session.avatars();
      session.end();
      return drawn;
    });
    if (!tiers) return;
    for (const avatar of avatars.filter(({ seat }) => seat !== session.seat)) {
      const real = [2, 1, 0].map((back) => people.get(avatar.seat)!(frame - back));
      const { tier, sinceMs } = this.#tiers[avatar.seat] ?? { tier: 0, sinceMs: -Infinity };
      const into = tiers.at(frameMs - sinceMs < CHANGE_MS ? -1 : tier)!;
      for (const hand of HANDS) {
        const trail = [...(this.#trails.get(avatar.seat + hand) ?? []).slice(-2), avatar[hand].position];
        this.#trails.set(avatar.seat + hand, trail);
        if (trail.length < 3) continue;
        into.errorsM.push(distance(avatar[hand].position, real[2]![hand].position));
        into.roughness[0] += bend(trail);
        into.roughness[1] += bend(real.map((it) => it[hand].position));
      }
    }
  }

  #timed<T>(task: () => T): T {
    const before = process.cpuUsage();
    const result = task();
    const after = process.cpuUsage();
    // Reading the CPU time is a system call, so the cost of one more is taken off.
    const { user, system } = process.cpuUsage(after);
    this.cpuMs += (after.user + after.system - before.user - before.system - user - system) / 1000;
    return result;
  }
}

export default async function watch({ version, players, sideM, seconds, joinsPerS }: Job): Promise<Watched> {
  const people = peopleIn(sideM, players);
  const { Session } = await load(version, "./client");
  const { VirtualTime } = await load(version, "./loadtest");
  const time = await VirtualTime.start({ crowd: await crowdRoom(version, DELAY_MS) });
  const first = await time.wait(time.client().create("crowd"));
  const members: (Member | undefined)[] = [];
  const enter = async (i: number, joined?: Room): Promise<void> => {
    const room = joined ?? (await time.client().joinById(first.roomId));
    const session = await Session.open(room);
    if (i >= WATCHERS) deafen(room, session);
    members[i] = { session, person: people[i]! };
  };
  await time.wait(Promise.all(people.map((_, i) => enter(i, i === 0 ? first : undefined))));
  const bySeat = new Map(members.map((member) => [member!.session.seat, member!.person]));
  const watchers = members.slice(0, WATCHERS).map((member) => new Watcher(member!, version));
  const tiers = Array.from({ length: 4 }, (): Drawn => ({ errorsM: [], roughness: [0, 0] }));

  const [settling, frames] = [SETTLE_S, seconds].map((s) => Math.round((1000 * s) / FRAME_MS)) as [number, number];
  const startMs = time.nowMs;
  for (let frame = 0, replaced = 0; frame < settling + frames; frame++) {
    const frameMs = startMs + frame * FRAME_MS;
    await time.advance(Math.ceil(frameMs - time.nowMs));
    if (frame === settling) for (const watcher of watchers) watcher.bytes = watcher.cpuMs = 0;
    if (replaced < (joinsPerS * frame * FRAME_MS) / 1000) {
      const i = WATCHERS + (replaced++ % (players - WATCHERS));
      void members[i]!.session.room.leave();
      members[i] = undefined;
      void enter(i);
    }
    for (const member of members.slice(WATCHERS)) {
      if (!member) continue;
      begin(member.session, frameMs, member.person(frame));
      member.session.end();
    }
    const judged = frame >= settling && joinsPerS === 0;
    for (const watcher of watchers) watcher.frame(frame, frameMs, bySeat, judged ? tiers : undefined);
  }
  const mean = (key: "bytes" | "cpuMs"): number => watchers.reduce((sum, it) => sum + it[key], 0) / WATCHERS;
  const watched = { bytesDown: mean("bytes") / seconds, frameMs: mean("cpuMs") / frames, tiers };
  await time.stop();
  return watched;
}
