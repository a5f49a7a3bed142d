// A door, a drawer and a socket for a table, and the ways in which a puppet uses them.
import { rapierPhysics } from "../../client/net/index.ts";
import { add, flatDistance, lerp, vec } from "../../schema/vector.ts";

export const LINKS = { clean: {}, "wifi-congested": "wifi-congested", "3g": "3g" };

export const workshopPhysics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
  shapes: {
    door: { form: vec(0.8, 1.9, 0.04) },
    drawer: { form: vec(0.4, 0.15, 0.4) },
    ball: { form: 0.1, spinDamping: 6 },
    block: { form: vec(0.2, 0.2, 0.2) },
  },
});

const ARM_M = 0.4;
export const DOOR = { position: vec(ARM_M, 1, 0), hinge: { pivot: vec(0, 0, 0), maxRad: 2 } };
export const DRAWER = { position: vec(0, 1, 0), slider: { axis: vec(0, 0, 1), maxM: 0.4 } };

/** Where the door's handle is at an angle. */
export const handle = (angleRad, radiusM = 0.75) => vec(radiusM * Math.cos(angleRad), 1, -radiusM * Math.sin(angleRad));

/** How far a drawn door is from its hinge's arc. */
export const offArcM = ({ position }) => Math.hypot(flatDistance(position, vec(0, 0, 0)) - ARM_M, position.y - 1);

/** Moves a puppet's hand along `at(share)` for `forMs`. */
export async function trace(table, puppet, forMs, at) {
  const startMs = table.time.nowMs;
  puppet.script = () => (puppet.hand = at(Math.min(1, (table.time.nowMs - startMs) / forMs)));
  await table.time.advance(forMs);
  puppet.script = undefined;
}

export async function moveTo(table, puppet, to, forMs = 400) {
  const from = puppet.hand;
  await trace(table, puppet, forMs, (share) => lerp(from, to, share));
  puppet.hand = to;
  await table.time.advance(100);
}

export async function takeAt(table, puppet, point) {
  await moveTo(table, puppet, point);
  puppet.grip = true;
  await table.time.advance(50);
}

/** The handle at an angle, as an arm reaches it: well off the arc. */
export const roughly = (angleRad) =>
  add(handle(angleRad, 0.75 + 0.2 * Math.sin(5 * angleRad)), vec(0, 0.2 * Math.sin(3 * angleRad), 0));
