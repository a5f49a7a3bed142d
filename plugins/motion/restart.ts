import type { Room } from "@colyseus/core";
import { Restart } from "../../core/restart.ts";
import { type BodyState, type PlayerState, readMotion, type SharedState } from "../../schema/shared.ts";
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
  place(id: string, placement: object): void;
}

/** Under `devMode`, takes a room's time, seats and bodies through a restart. */
export class Resumption {
  /** The players from before the restart, by session id. */
  former = new Map<string, Pick<PlayerState, "seat" | "name">>();

  /** `setTime` moves room time on, so that the clients' clocks are still right. */
  constructor(room: Room, motion: Motion, setTime: (nowMs: number) => void) {
    const restart = Restart.of(room);
    // The plugins hold on to the objects in `shared`, so those must not be replaced.
    restart?.filterState(({ shared: _shared, ...rest }) => rest);
    restart?.keep(
      "motion",
      () => ({
        startedAt: Date.now() - motion.nowMs,
        players: [...motion.shared.players.entries()],
        bodies: [...motion.shared.bodies.entries()],
      }),
      ({ startedAt, players, bodies }) => {
        setTime(Date.now() - startedAt);
        this.former = new Map(players);
        const authority = pluginOf<Authority>(room, "authority");
        if (authority) for (const [id, saved] of bodies) restoreBody(authority, motion, id, saved);
      },
    );
  }
}

/** A body at rest stays where it lay, and any other returns to its first place. */
function restoreBody(authority: Authority, motion: Motion, id: string, saved: BodyState): void {
  const { kind, reachM, rangeM, radiusM, twoHands, maxSpeedMps, snap } = saved;
  const { position, rotation } = readMotion(saved);
  const body =
    motion.shared.bodies.get(id) ??
    authority.add(id, { position, rotation, kind, reachM, rangeM, radiusM, twoHands, maxSpeedMps, snap });
  const place = readMotion(saved.mode === "rest" ? saved : body);
  // Clients ignore a tenure that is older than one which they have seen.
  body.tenure = saved.tenure;
  authority.place(id, { position: place.position, rotation: place.rotation });
}
