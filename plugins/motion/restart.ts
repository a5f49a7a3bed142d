import type { Room } from "@colyseus/core";
import { Restart } from "../../core/restart.ts";
import { readPose } from "../../schema/fields.ts";
import { JointState } from "../../schema/joint.ts";
import type { Pose } from "../../schema/pose.ts";
import { type BodyState, type PlayerState, readMotion, type SharedState } from "../../schema/shared.ts";
import { fits, type SocketState } from "../../schema/socket.ts";
import { pluginOf } from "../../core/plugin-of.ts";

/** As much of `MotionPlugin` as is needed here. */
interface Motion {
  nowMs: number;
  shared: SharedState;
}

/** As much of `AuthorityPlugin` as is needed here. It is built on `MotionPlugin`, so it cannot be imported. */
interface Authority {
  pluginName: "authority";
  add(id: string, options: object): BodyState;
  unsharedOptions(id: string): object;
  read(id: string): Pose;
  place(id: string, placement: object): void;
  sockets: {
    add(id: string, options: object): void;
    insert(id: string, bodyId: string): void;
    read(id: string): string | undefined;
  };
}

/** Under `devMode`, takes a room's time, seats, bodies and sockets through a restart. */
export class Resumption {
  /** The players from before the restart, by session id. */
  former = new Map<string, Pick<PlayerState, "seat" | "name">>();

  /** `setTime` moves room time on, so that the clients' clocks are still right. */
  constructor(room: Room, motion: Motion, setTime: (nowMs: number) => void) {
    const restart = Restart.of(room);
    const unshared = (id: string): object | undefined => pluginOf<Authority>(room, "authority")?.unsharedOptions(id);
    // The plugins hold on to the objects in `shared`, so those must not be replaced.
    restart?.filterState(({ shared: _shared, ...rest }) => rest);
    restart?.keep(
      "motion",
      () => ({
        startedAt: Date.now() - motion.nowMs,
        players: [...motion.shared.players.entries()],
        bodies: [...motion.shared.bodies.entries()].map(([id, state]) => [id, state, unshared(id)] as const),
        sockets: [...motion.shared.sockets.entries()],
      }),
      ({ startedAt, players, bodies, sockets }) => {
        setTime(Date.now() - startedAt);
        this.former = new Map(players);
        const authority = pluginOf<Authority>(room, "authority");
        if (!authority) return;
        for (const [id, saved, options] of bodies) restoreBody(authority, motion, id, saved, options);
        for (const [id, saved] of sockets) {
          const inside = bodies.find(([, { socket, mode }]) => socket === id && mode === "rest");
          restoreSocket(authority, motion, id, saved, inside?.[0]);
        }
      },
    );
  }
}

/** A body at rest stays where it lay, unless that was on a platform. Any other returns to its first place. */
function restoreBody(authority: Authority, motion: Motion, id: string, saved: BodyState, options?: object): void {
  const { kind, reachM, rangeM, radiusM, twoHands, maxSpeedMps, snap } = saved;
  const known = motion.shared.bodies.get(id);
  const body = known ?? authority.add(id, { ...options, kind, reachM, rangeM, radiusM, twoHands, maxSpeedMps, snap });
  // JSON turns a wheel's infinite limits into null.
  const { joint } = saved;
  if (!known && joint)
    body.joint = new JointState({ ...joint, min: joint.min ?? -Infinity, max: joint.max ?? Infinity });
  body.lock = saved.lock;
  const place = saved.mode === "rest" && !saved.platform ? readMotion(saved) : authority.read(id);
  // Clients ignore a tenure that is older than one which they have seen.
  body.tenure = saved.tenure;
  authority.place(id, { position: place.position, rotation: place.rotation });
}

/** The room's new code may have filled the socket, or changed what fits it. The body then stays where it lay. */
function restoreSocket(
  { sockets }: Authority,
  { shared }: Motion,
  id: string,
  saved: SocketState,
  bodyId?: string,
): void {
  const accepts = saved.accepts.length > 0 ? [...saved.accepts] : undefined;
  if (!shared.sockets.has(id)) sockets.add(id, { ...readPose(saved), reachM: saved.reachM, accepts });
  if (
    bodyId !== undefined &&
    sockets.read(id) === undefined &&
    fits(shared.sockets.get(id)!, shared.bodies.get(bodyId)!)
  )
    sockets.insert(id, bodyId);
}
