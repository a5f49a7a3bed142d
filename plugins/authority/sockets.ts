import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import type { Arbiter } from "../../netcode/authority/arbiter.ts";
import type { Body } from "../../netcode/authority/body.ts";

import { occupant, type Socket } from "../../netcode/authority/sockets.ts";
import { poseFields } from "../../schema/fields.ts";
import type { Quat } from "../../schema/pose.ts";
import { fits, socketPose, SocketState } from "../../schema/socket.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { MotionPlugin } from "../motion/plugin.ts";
import { checkInside, idSchema, noSuch, optionsOf, placementSchema } from "./acts.ts";

export interface SocketOptions {
  /** Where the centre of a body is when it is in the socket. */
  position: Vec3;
  /** Default: unrotated. */
  rotation?: Quat;
  /** How near `position` a body's centre must be when it is let go. Default 0.15. */
  reachM?: number;
  /** The kinds of body that fit. Default: all. */
  accepts?: string[];
}

const MOST_SOCKETS = 1000;

const optionsSchema = optionsOf({
  ...placementSchema.shape,
  reachM: z.number().positive().max(10).default(0.15),
  accepts: z.array(idSchema, "give a list of kinds").min(1, "leave it out to accept every kind").max(64).optional(),
});

type Announce = (name: "socket" | "unsocket", body: Body, socket: string) => void;

/** The places into which bodies settle when they are let go. It is `authority.sockets`. */
export class Sockets {
  readonly #motion: MotionPlugin;
  readonly #arbiter: Arbiter;
  readonly #announce: Announce;
  /** The body that the room was last told is in each socket. */
  readonly #announced = new Map<Socket, Body>();

  /** @internal */
  constructor(motion: MotionPlugin, arbiter: Arbiter, announce: Announce) {
    [this.#motion, this.#arbiter, this.#announce] = [motion, arbiter, announce];
  }

  add(id: string, options: SocketOptions): void {
    const { sockets } = this.#arbiter;
    parse("id for a socket", idSchema.min(1), id);
    const { position, rotation, reachM, accepts = [] } = parse(`socket ${quote(id)}`, optionsSchema, options);
    checkInside(this.#motion.bounds, id, position);
    if (sockets.has(id)) throw new LagroomError(`There is already a socket ${quote(id)}. Remove it first.`);
    if (sockets.size >= MOST_SOCKETS) throw new LagroomError(`A room holds at most ${MOST_SOCKETS} sockets.`);
    const state = new SocketState({ ...poseFields({ position, rotation }), reachM });
    state.accepts.push(...accepts);
    sockets.set(id, { id, state });
    this.#motion.shared.sockets.set(id, state);
    this.#motion.patchSoon();
  }

  /** Removes a socket. A body that was in it falls. */
  remove(id: string): void {
    const body = occupant(this.#socket(id));
    this.#arbiter.sockets.delete(id);
    this.#motion.shared.sockets.delete(id);
    if (body) this.#arbiter.launch(body, this.#motion.nowMs);
    this.#motion.patchSoon();
    this.review();
  }

  /** Takes a body from whoever has it, and puts it in an empty socket that accepts it. */
  insert(id: string, bodyId: string): void {
    const socket = this.#socket(id);
    const [body, inside] = [this.#arbiter.bodies.get(bodyId), occupant(socket)];
    if (!body) throw noSuch("body", bodyId, this.#arbiter.bodies.keys());
    if (inside && inside !== body)
      throw new LagroomError(`The socket ${quote(id)} holds ${quote(inside.id)}. Place or remove that first.`);
    if (!fits(socket.state, body.state)) {
      const why = body.state.joint ? "it is on a joint" : `its kind is not in ${quote([...socket.state.accepts])}`;
      throw new LagroomError(`The socket ${quote(id)} does not accept ${quote(bodyId)}: ${why}.`);
    }
    this.#arbiter.place(body, socketPose(socket.state), this.#motion.nowMs);
    [body.state.socket, socket.last] = [id, body];
    this.#motion.patchSoon();
    this.review();
  }

  /** The id of the body that is in a socket, or undefined if it is empty. */
  read(id: string): string | undefined {
    return occupant(this.#socket(id))?.id;
  }

  /**
   * Announces each body that has left a socket or entered one, whatever moved it. A listener may call this again.
   * @internal
   */
  review(): void {
    for (const [socket, body] of this.#announced) {
      if (occupant(socket) === body) continue;
      this.#announced.delete(socket);
      this.#announce("unsocket", body, socket.id);
    }
    for (const socket of this.#arbiter.sockets.values()) {
      const body = occupant(socket);
      if (!body || this.#announced.has(socket)) continue;
      this.#announced.set(socket, body);
      this.#announce("socket", body, socket.id);
    }
  }

  #socket(id: string): Socket {
    const socket = this.#arbiter.sockets.get(id);
    if (!socket) throw noSuch("socket", id, this.#arbiter.sockets.keys());
    return socket;
  }
}
