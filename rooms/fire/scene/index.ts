import { vec, Vec3 } from "../../../api/schema.ts";
import { clock, nameOf, roomShell, type SceneDefinition } from "../../../api/three.ts";
import { CEILING_M, CIRCLE_RADIUS_M, HALF_WIDTH_M, LOCATIONS, startOf } from "../rules/layout.ts";
import { FLAMES_M, RANGE_M } from "../rules/spray.ts";
import type { FireView } from "../client.ts";
import { Blaze } from "./blaze.ts";
import { Extinguisher } from "./extinguisher.ts";
import { theatre } from "./theatre.ts";
import netcodes from "./netcode.ts";

const WALK_M = HALF_WIDTH_M - 0.5;
const FLOOR = { min: vec(-WALK_M, 0, -WALK_M), max: vec(WALK_M, 0, WALK_M) };
const FLAMES = { name: "the flames", heightM: FLAMES_M.top - FLAMES_M.foot, withinM: RANGE_M };

/** The holder attends to their own fire, or to whoever needs the extinguisher. The others watch the extinguisher. */
function focusOf({ bodies: [body], fire, seat, avatars }: FireView): Vec3 | undefined {
  const headOf = (of: number | undefined): Vec3 | undefined =>
    avatars.find((avatar) => avatar.seat === of)?.head.position;
  if (!body) return undefined;
  if (body.holder === seat)
    return fire?.owner === seat ? Vec3.add(LOCATIONS[fire.location]!, vec(0, FLAMES_M.foot, 0)) : headOf(fire?.owner);
  // At its stand it is beside seat 1, who should see the room as well.
  const beside =
    body.mode === "rest" &&
    body.pose.position.y > 0.5 &&
    Vec3.flatDistance(body.pose.position, startOf(seat).position) < 1;
  return beside ? vec(0, 0.6, 0) : (headOf(body.holder) ?? body.pose.position);
}

function headline(view: FireView): string {
  const { fire, seat, bodies } = view;
  const holder = bodies[0]?.holder ?? 0;
  if (!fire && view.phase === "countdown") return seat === 1 ? "You start" : `${nameOf(view, 1)} starts`;
  if (!fire) return "All out";
  const owner = nameOf(view, fire.owner);
  if (fire.owner !== seat) return seat !== 0 && holder === seat ? `Throw it to ${owner}` : `${owner} has this fire`;
  const far = bodies[0] && Vec3.flatDistance(bodies[0].pose.position, LOCATIONS[fire.location]!) > RANGE_M;
  if (holder === seat) return far ? "Your fire: get closer, and spray the flames" : "Your fire: spray the flames";
  return holder !== 0 || bodies[0]?.mode === "flight"
    ? "Your fire: catch the extinguisher"
    : "Your fire: pick up the extinguisher";
}

const fire: SceneDefinition<FireView> = {
  instructions: [
    "Nine fires break out, one at a time. Only the player whose mark a fire shows can put it out.",
    "There is one extinguisher. Throw it to whoever needs it, and be quick.",
  ],
  netcodes,
  picture: {
    from: { position: vec(-0.75, 1.7, 4.7), target: vec(-0.6, 1.35, 1.2), fovDeg: 46 },
    when: (view) => view.fire?.location === 0 && view.fire.progress > 0.22,
  },
  create(context) {
    const { root } = context;
    const size = { widthM: 2 * HALF_WIDTH_M, depthM: 2 * HALF_WIDTH_M, heightM: CEILING_M, furnished: false };
    const [blaze, extinguisher] = [new Blaze(context.sound), new Extinguisher(context)];
    root.add(roomShell(size), theatre(), blaze, extinguisher);
    return {
      stand: startOf,
      circleM: CIRCLE_RADIUS_M,
      controls: (view) => ({
        mode: "hands",
        floor: FLOOR,
        use: "spray",
        useOn: view.fire?.owner === view.seat ? FLAMES : undefined,
        focus: focusOf(view),
      }),
      overview: { position: vec(2.9, 2.7, 3.9), target: vec(0, 0.8, 0), fovDeg: 66 },
      update(view, stepS) {
        blaze.update(view, stepS);
        extinguisher.update(view, stepS);
      },
      hud: (view) => [headline(view), `${view.firesOut} of ${LOCATIONS.length} out`, clock(view.elapsedS)],
      results: ({ result, throws, drops, trackingDrops, firesOut }) => [
        result?.completed
          ? `All nine out in ${result.completionS.toFixed(1)} s`
          : `Stopped with ${firesOut} of nine out`,
        `Throws: ${throws}. Drops: ${drops}.${trackingDrops > 0 ? ` Lost to tracking: ${trackingDrops}.` : ""}`,
      ],
    };
  },
};

export default fire;
