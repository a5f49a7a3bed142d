import { fits, socketPose } from "../../../schema/socket.ts";
import { distance, flatDistance, type Vec3 } from "../../../schema/vector.ts";
import type { SeenBody } from "./body.ts";

/** The id of the nearest socket that would take `body` if it were let go now, as far as this client can tell. */
export function socketFor(body: SeenBody, bodies: readonly SeenBody[]): string | undefined {
  let nearest: { id: string; gapM: number } | undefined;
  for (const [id, socket] of body.session.shared.sockets) {
    const gapM = distance(socketPose(socket).position, body.pose.position);
    if (gapM > socket.reachM || gapM >= (nearest?.gapM ?? Infinity) || !fits(socket, body.state)) continue;
    if (!bodies.some((other) => fills(other, id))) nearest = { id, gapM };
  }
  return nearest?.id;
}

/** Whether a socket that `body` fits is within `reachM` of `place`, across the floor. */
export function nearSocket({ session, state }: SeenBody, place: Vec3, reachM: number): boolean {
  for (const socket of session.shared.sockets.values())
    if (flatDistance(socket, place) < reachM && fits(socket, state)) return true;
  return false;
}

/** Whether a body is shown in the socket, or is about to be. */
function fills({ current, behind, state }: SeenBody, id: string): boolean {
  return current.socket === id || (behind && state.mode === "rest" && state.socket === id);
}
