// The arbiter's rules for sockets. Putting a body in one intercepts the flight that letting go of it began.
import type { Insert, RefusalReason } from "../../schema/messages.ts";
import { readMotion } from "../../schema/shared.ts";
import { fits, socketPose, type SocketState } from "../../schema/socket.ts";
import { distance, flatDistance } from "../../schema/vector.ts";
import type { Body, PendingGrab, Witness } from "./body.ts";
import { RIVAL_M } from "./evidence.ts";

/** The wire rounds positions, so a body may be this much outside a socket's reach. */
const ROUNDING_M = 0.01;

/** The arbiter's record of one socket. */
export interface Socket {
  id: string;
  state: SocketState;
  /** The last body that was put in it, which may since have left. */
  last?: Body;
}

export function occupant({ id, last }: Socket): Body | undefined {
  return last?.state.socket === id && last.state.mode === "rest" ? last : undefined;
}

/** What is wrong, if anything, with a seat's claim that it let go of the body, in `epoch`, at this socket. */
export function insertFault(
  body: Body,
  socket: Socket | undefined,
  seat: number,
  epoch: number,
): RefusalReason | undefined {
  const { state } = body;
  if (!socket || !fits(socket.state, state)) return "not-allowed";
  if (epoch !== state.tenure || state.mode !== "flight" || state.by !== seat || state.struck) return "not-owner";
  const gapM = distance(readMotion(state).position, socketPose(socket.state).position);
  return gapM > socket.state.reachM + ROUNDING_M ? "out-of-reach" : undefined;
}

/**
 * Whether a claim on a socket must wait: for an earlier claim to be decided, for a grab that would empty the socket, or
 * for news from a player who stands by with a body that fits. `rivals` are those whose news is still worth waiting for.
 */
export function contested(
  socket: Socket,
  claim: PendingGrab,
  active: Iterable<Body>,
  rivals: readonly Witness[],
): boolean {
  const inside = occupant(socket);
  if (inside) return inside.pending.some(({ atMs }) => atMs <= claim.atMs);
  const earlier = ({ grab, atMs, seat }: PendingGrab): boolean =>
    grab.type === "insert" &&
    grab.socket === socket.id &&
    (atMs - claim.atMs || seat - claim.seat || grab.act - (claim.grab as Insert).act) < 0;
  const unheard = rivals.filter((rival) => {
    const head = rival.avatar()?.head.position;
    return (
      rival.seat !== claim.seat && rival.sampleMs < claim.atMs && head && flatDistance(head, claim.position) <= RIVAL_M
    );
  });
  return [...active].some(
    ({ pending, state }) =>
      pending.some(earlier) || (unheard.some(({ seat }) => seat === state.holder) && fits(socket.state, state)),
  );
}
