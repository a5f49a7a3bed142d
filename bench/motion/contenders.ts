// The ways of getting one person's motion onto another's screen, each through its public API alone.
import * as core from "@colyseus/core";
import * as schemas from "@colyseus/schema";
import type { Room } from "@colyseus/sdk";
import { SnapshotInterpolation } from "@geckos.io/snapshot-interpolation";
import * as client from "../../client/net/index.ts";
import * as impairment from "../../impairment/index.ts";
import * as server from "../../index.ts";
import * as loadtest from "../../loadtest/index.ts";
import type { Pose } from "../../schema/pose.ts";
import { importRelease, importReleasePeer } from "../release.ts";
import type { Figure } from "./recordings.ts";

export type Link = Parameters<impairment.ImpairmentPlugin["set"]>[1];

export interface Contender {
  /** Starts virtual time with a room named `pair`, which puts each client on the `link` of its options. */
  start(): Promise<loadtest.VirtualTime>;
  sender(room: Room): Promise<(frameMs: number, figure: Figure) => void>;
  /** Gives what is drawn of the sender in a frame. The watcher's own figure is `own`. */
  watcher(room: Room): Promise<(frameMs: number, own: Figure) => Figure | undefined>;
}

const today = { core, schemas, client, impairment, server, loadtest };

function lagroom({ core, schemas, client, impairment, server, loadtest }: typeof today): Contender {
  const State = schemas.schema({ shared: schemas.t.ref(server.SharedState) }, "PairState");
  class Pair extends core.Room {
    override state = new State();
    override plugins = core.definePlugins([new impairment.ImpairmentPlugin(), new server.MotionPlugin()]);
    override onJoin({ sessionId }: core.Client, { link }: { link: Link }): void {
      this.plugins.impairment.set(sessionId, link);
    }
  }
  const player = async (room: Room): Promise<(frameMs: number, figure: Figure) => Figure | undefined> => {
    const session = await client.Session.open(room);
    return (frameMs, { head, left, right }) => {
      session.begin(frameMs, { head, left: { pose: left }, right: { pose: right } });
      const other = session.avatars().find(({ seat }) => seat !== session.seat);
      session.end();
      return other;
    };
  };
  return { start: () => loadtest.VirtualTime.start({ pair: Pair }), sender: player, watcher: player };
}

const GECKOS_HZ = 30;
const PARTS = ["head", "left", "right"] as const;

/** Its best case: snapshots are small, evenly timed, and relayed at once instead of at a server's tick. */
function geckos(): Contender {
  class Pair extends core.Room {
    override plugins = core.definePlugins([new impairment.ImpairmentPlugin()]);
    override onCreate(): void {
      this.onMessageBytes("snapshot", (from: core.Client, bytes: Uint8Array) =>
        this.broadcastBytes("snapshot", bytes, { except: from }),
      );
    }
    override onJoin({ sessionId }: core.Client, { link }: { link: Link }): void {
      this.plugins.impairment.set(sessionId, link);
    }
  }
  return {
    start: () => loadtest.VirtualTime.start({ pair: Pair }),
    async sender(room) {
      let turn = 0;
      return (frameMs, figure) => {
        if (turn === (turn = Math.floor((frameMs * GECKOS_HZ) / 1000))) return;
        const poses = PARTS.map((part) => figure[part]);
        const numbers = poses.flatMap(({ position: p, rotation: q }) => [p.x, p.y, p.z, q.x, q.y, q.z, q.w]);
        room.sendBytes("snapshot", new Uint8Array(Float32Array.of(frameMs, ...numbers).buffer));
      };
    },
    async watcher(room) {
      const interpolation = new SnapshotInterpolation(GECKOS_HZ);
      const originMs = Date.now() - performance.now();
      room.onMessage("snapshot", (bytes: Uint8Array) => {
        const [frameMs = 0, ...numbers] = new Float32Array(Uint8Array.from(bytes).buffer);
        const state = PARTS.map((id, i) => {
          const [px, py, pz, x = 0, y = 0, z = 0, w = 1] = numbers.slice(7 * i);
          return { id, x: px, y: py, z: pz, rotation: { x, y, z, w } };
        });
        interpolation.snapshot.add({ id: String(frameMs), time: originMs + frameMs, state });
      });
      // The library gives nothing when its buffer runs dry, and a page then leaves the avatar where it was.
      let drawn: Figure | undefined;
      return () => {
        const state = interpolation.calcInterpolation("x y z rotation(quat)")?.state;
        const [head, left, right] = (state ?? []).map(({ x, y, z, rotation }) => ({ position: { x, y, z }, rotation }));
        return (drawn = state ? { head: head as Pose, left: left as Pose, right: right as Pose } : drawn);
      };
    },
  };
}

export const contenders = {
  lagroom: async () => lagroom(today),
  release: async () =>
    lagroom({
      core: await importReleasePeer("@colyseus/core"),
      schemas: await importReleasePeer("@colyseus/schema"),
      client: await importRelease("./client"),
      impairment: await importRelease("./impairment"),
      server: await importRelease("."),
      loadtest: await importRelease("./loadtest"),
    }),
  geckos: async () => geckos(),
} satisfies Record<string, () => Promise<Contender>>;
