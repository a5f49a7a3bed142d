// One throw brings down a tower, in virtual time, while a second player watches.
import { type Client, definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import type { Room as ClientRoom } from "@colyseus/sdk";
import { Bodies, rapierPhysics, Session } from "../../client/net/index.ts";
import type { BodyView } from "../../client/net/view.ts";
import { socketEvents } from "../../core/colyseus/sdk.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import type { PresetName } from "../../impairment/preset-name.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { AuthorityPlugin } from "../../plugins/authority/plugin.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { readMotion, SharedState } from "../../schema/shared.ts";
import { add, distance, vec, type Vec3 } from "../../schema/vector.ts";

const SIDE_M = 0.2;
const FRAME_MS = 1000 / 72;
const LONGEST_MS = 300_000;

export interface Fall {
  blocks: number;
  /** The links of the thrower and the watcher. A late joiner has the watcher's. */
  links: [PresetName, PresetName];
  /** What happens one second after the throw. */
  meanwhile?: "join" | "leave";
}

export interface Fallen {
  /** The connections that dropped or were closed. */
  lost: number;
  refusals: number;
  /** The most that any client sent, or was given, in a second. */
  upBytes: number;
  downBytes: number;
  /** The longest round trip that a client measured. */
  worstTripMs: number;
  /** The blocks that the server has more than their side away from where they stood. */
  moved: number;
  /** From the throw until every view has every body at rest where the server has it. It is `Infinity` if they never do. */
  settledMs: number;
  /** The mean distance between a block in the thrower's view and in the watcher's, in the 5 s after the throw. */
  errorM: number;
}

const TowerState = schema({ shared: t.ref(SharedState) }, "TowerState");

class TowerRoom extends Room {
  override state = new TowerState();
  readonly impairment = new ImpairmentPlugin();
  readonly authority = new AuthorityPlugin();
  override plugins = definePlugins([this.impairment, this.authority]);

  override onJoin({ sessionId }: Client, { link }: { link: PresetName }): void {
    this.impairment.set(sessionId, link);
  }
}

/** Columns in a square, about four times as high as it is wide. */
function placesOf(blocks: number): Vec3[] {
  const row = Math.max(1, Math.floor(Math.cbrt(blocks / 4)));
  const across = (i: number): number => ((i % row) - (row - 1) / 2) * SIDE_M * 1.02;
  return Array.from({ length: blocks }, (_, i) =>
    vec(3 + across(i), SIDE_M * (0.5 + Math.floor(i / row ** 2)), across(Math.floor(i / row))),
  );
}

const physics = await rapierPhysics({
  boxes: [{ min: vec(-90, -1, -90), max: vec(90, 0, 90) }],
  shapes: { block: { form: vec(SIDE_M, SIDE_M, SIDE_M), massKg: 0.3 }, ball: { form: 0.4, massKg: 200, drag: 0.5 } },
});

/** A player who stands still, and whose traffic is counted by the second. */
class Player {
  grip = false;
  bodies: BodyView[] = [];
  readonly bytes = { up: [] as number[], down: [] as number[] };

  constructor(
    readonly session: Session,
    hand: Vec3,
    fallen: Fallen,
  ) {
    const { room } = session;
    const count = (way: number[], bytes: number): void => {
      const second = Math.floor(session.nowMs / 1000);
      way[second] = (way[second] ?? 0) + bytes;
    };
    const up = shadow(room.connection, "send", (data) => (count(this.bytes.up, data.byteLength), up.original(data)));
    const down = shadow(socketEvents(room.connection), "onmessage", (event: unknown) => {
      count(this.bytes.down, (event as MessageEvent<ArrayBuffer>).data.byteLength);
      down.original(event);
    });
    session.on("refused", () => void fallen.refusals++);
    const bodies = new Bodies(session, physics);
    const frame = (localMs: number): void => {
      const right = { pose: { position: hand, rotation: IDENTITY }, grip: this.grip, velocity: vec(14, 0, 0.3) };
      const input = { head: { position: add(hand, vec(-0.4, 0.6, 0)), rotation: IDENTITY }, right };
      session.begin(localMs, input);
      this.bodies = bodies.update(input);
      session.end();
      fallen.worstTripMs = Math.max(fallen.worstTripMs, session.link.rttMs);
    };
    room.onLeave(scheduler.every(FRAME_MS, frame));
    room.onDrop(() => fallen.lost++);
    room.onLeave((code) => void (code !== 4000 && fallen.lost++));
  }
}

export async function fell({ blocks, links, meanwhile }: Fall): Promise<Fallen> {
  const fallen = { lost: 0, refusals: 0, upBytes: 0, downBytes: 0, worstTripMs: 0, moved: 0, settledMs: 0, errorM: 0 };
  const time = await VirtualTime.start({ tower: TowerRoom });
  const players: Player[] = [];
  const join = async (link: PresetName, hand: Vec3): Promise<Player> => {
    const joined: ClientRoom = await time.wait(time.client().joinOrCreate("tower", { link }));
    players.push(new Player(await time.wait(Session.open(joined)), hand, fallen));
    return players.at(-1)!;
  };
  try {
    const hand = vec(0, 0.8, 0);
    const [thrower, watcher] = [await join(links[0], hand), await join(links[1], vec(3, 1, -9))];
    const { authority, state } = time.room(thrower.session.room.roomId) as TowerRoom;
    const states = state.shared.bodies;
    const places = placesOf(blocks);
    await time.advance(4000);
    authority.add("ball", { position: hand });
    places.forEach((position, i) => authority.add(`block ${i}`, { kind: "block", position }));
    await time.until(() => players.every(({ bodies }) => bodies.length > blocks), LONGEST_MS);
    await time.advance(1000);
    await time.until(() => players.every(({ session }) => !session.silent && session.link.rttMs < 2500), LONGEST_MS);
    thrower.grip = true;
    await time.until(() => states.get("ball")!.mode === "held", LONGEST_MS);
    for (const { bytes } of players) bytes.up.length = bytes.down.length = 0;
    fallen.worstTripMs = 0;
    thrower.grip = false;
    const thrownMs = time.nowMs;
    for (let step = 1; step <= 50; step++) {
      await time.advance(100);
      if (step === 10 && meanwhile === "join") await join(links[1], vec(3, 1, 9));
      if (step === 10 && meanwhile === "leave") void thrower.session.room.leave();
      thrower.bodies.forEach(({ pose }, i) => {
        fallen.errorM += distance(pose.position, watcher.bodies[i]!.pose.position) / (50 * (blocks + 1));
      });
    }
    const agrees = ({ id, mode, pose }: BodyView): boolean =>
      mode === "rest" &&
      states.get(id)!.mode === "rest" &&
      distance(pose.position, readMotion(states.get(id)!).position) === 0;
    const present = players.slice(meanwhile === "leave" ? 1 : 0);
    const settled = (): boolean => present.every(({ bodies }) => bodies.length > blocks && bodies.every(agrees));
    while (!settled() && time.nowMs - thrownMs < LONGEST_MS && fallen.lost === 0) await time.advance(250);
    const most = (way: "up" | "down"): number => Math.max(...players.flatMap(({ bytes }) => bytes[way].flat()));
    const strayM = (place: Vec3, i: number): number => distance(place, readMotion(states.get(`block ${i}`)!).position);
    return {
      ...fallen,
      upBytes: most("up"),
      downBytes: most("down"),
      moved: places.filter((place, i) => strayM(place, i) > SIDE_M).length,
      settledMs: settled() ? time.nowMs - thrownMs : Infinity,
    };
  } finally {
    await time.stop();
  }
}
