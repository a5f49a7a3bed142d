import { type Bot, Echo, Figure, FRAME_S, Mover, Senses } from "../../api/bots.ts";
import type { Input } from "../../api/client.ts";
import { clamp, distance, facing, type Random, tipOfAvatar, vec, Vec3 } from "../../api/schema.ts";
import type { RingView } from "./client.ts";
import { CLEAR_M, GOAL, SEATED_M, sideOf, START, startOf, TABLE, threaded } from "./rules/layout.ts";
import { isLevel, RIM, WEIGHT_N } from "./rules/rim.ts";

/** How deep it presses. */
const PRESS_M = 0.03;
/** It waits this far from the rim until the partner's tip is there too. */
const POISED_M = 0.012;
const TRAVEL_M = CLEAR_M + 0.04;
/** The share of an unexpected force that it gives way to in a second. */
const YIELD_PER_S = 0.8;
/** An unexpected force above this stops it, and moves its arm at `GIVE_PER_S`. */
const STRAIN_N = 1.3;
const GIVE_PER_S = 10;
/** It slows down, over about `ADAPT_S`, for a partner who holds it back with more than this. */
const DRAG_N = 0.25;
const ADAPT_S = 3;

// These are fitted so that the reference netcode gives the paper's times.
/** Its pace when nothing troubles it. People differ by `PACE_SPREAD` either way. */
const PACE_MPS = 0.057;
const PACE_SPREAD = 0.15;
/** A change of force from one frame to the next above this is a jolt, after which it waits for `CALM_S` of calm. */
const JOLT_N = 0.185;
const CALM_S = 0.3;
/** A ring that answers its hand this late halves its pace. */
const LAG_MS = 370;

/**
 * One of the paper's pair. It presses, lifts and heads for the other pole, giving way to what it feels of its partner.
 * It stops to steady the ring after each jolt, and takes more care the later the ring answers its hand.
 */
export class RingBot implements Bot<RingView> {
  readonly #senses = new Senses<RingView>();
  readonly #echo = new Echo();
  readonly #paceMps: number;
  #figure: Figure | undefined;
  #tip: Mover | undefined;
  #last: RingView | undefined;
  /** Where the ring lay when it began to press, and for how long it has pressed. */
  #press: { centre: Vec3; forS: number } | undefined;
  #carrying = false;
  #calmS = 0;
  #boldness = 1;

  /** With `mindsJolts` off it lacks the fitted rule that stops it after a jolt, which shows how much that rule decides. */
  constructor(
    readonly random: Random,
    readonly mindsJolts = true,
  ) {
    this.#paceMps = PACE_MPS * random.uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD);
  }

  act(view: RingView): Input {
    const start = startOf(view.seat);
    const side = sideOf(view.seat);
    const figure = (this.#figure ??= new Figure(start, this.random));
    const tip = (this.#tip ??= new Mover(Vec3.addScaled(Vec3.add(START, vec(0, 0.1, 0)), side, 0.3), 0.5, 0.2));
    const seen = this.#senses.see(view);
    const carrying = seen.ring.holders.includes(seen.seat) && seen.phase !== "results";
    if (this.#carrying && !carrying) this.#press = undefined;
    this.#carrying = carrying;
    if (carrying) {
      tip.velocity = Vec3.lerp(tip.velocity, this.#carry(seen), FRAME_S / 0.08);
      tip.position = Vec3.addScaled(tip.position, Vec3.add(tip.velocity, pushedBy(view)), FRAME_S);
    } else tip.step(this.#approach(seen, tip.position));
    this.#last = seen;
    const own = seen.avatars.find(({ seat }) => seat === seen.seat);
    const answer = Vec3.addScaled(seen.ring.pose.position, seen.force, -1 / RIM.stiffnessNpm);
    if (own) this.#echo.notice(tipOfAvatar(own), carrying && !seen.ring.waiting ? answer : undefined);

    return figure.stepWithStylus(tip.position, facing(vec(0, -0.3, -side.z)), {
      walkTo: { ...start.position, x: tip.position.x * 0.7 },
      lookAt: seen.ring.pose.position,
    });
  }

  /** Where the tip should go while the ring is free. */
  #approach({ ring, seat, phase, avatars }: RingView, tip: Vec3): Vec3 {
    const side = sideOf(seat);
    const centre = ring.pose.position;
    const beside = (at: Vec3, gapM: number): Vec3 => Vec3.addScaled(at, side, RIM.radiusM + gapM);
    const lies = Math.abs(centre.y - SEATED_M) < 0.008 && isLevel(ring.pose) && Math.abs(centre.z) < TABLE.halfWidthM;
    const press = this.#press;
    if (phase === "countdown" || phase === "results" || (press && (press.forS += FRAME_S) > 4)) this.#press = undefined;
    else if (press) return beside(press.centre, -PRESS_M);
    if (!lies || phase === "results") return { ...tip, z: side.z * Math.max(side.z * tip.z, side.z * centre.z + 0.25) };

    const poised = beside(centre, POISED_M);
    // It backs off before it goes along the table, so as not to knock the ring.
    if (Math.hypot(tip.x - centre.x, tip.y - centre.y) > 0.03) return beside(centre, 0.08);
    const partner = avatars.find((avatar) => avatar.seat !== seat);
    const gapOf = (point: Vec3): number => distance(point, Vec3.addScaled(centre, side, -RIM.radiusM));
    const both = partner && gapOf(tipOfAvatar(partner)) < 0.05 && distance(tip, poised) < 0.006;
    if (both && phase !== "countdown") this.#press = { centre, forS: 0 };
    return poised;
  }

  /** The velocity that it wants for the tip while the two carry the ring. */
  #carry(seen: RingView): Vec3 {
    const { ring, force } = seen;
    if (ring.waiting) return Vec3.ZERO;
    const surprise = surpriseIn(seen);
    const onward = heading(ring.pose.position);
    const jolted = this.mindsJolts && distance(force, this.#last?.force ?? force) > JOLT_N;
    this.#calmS = jolted || Vec3.length(surprise) > STRAIN_N ? 0 : this.#calmS + FRAME_S;
    const dragN = -Vec3.dot(surprise, Vec3.normalize(onward));
    this.#boldness = clamp(this.#boldness * (1 + ((1 - dragN / DRAG_N) * FRAME_S) / ADAPT_S), 0.03, 1);
    const care = 1 + (this.#echo.lagMs / LAG_MS) ** 3;
    const paceMps = this.#calmS < CALM_S ? 0 : (this.#paceMps * this.#boldness) / care;
    return Vec3.addScaled(Vec3.scale(surprise, YIELD_PER_S / RIM.stiffnessNpm), onward, paceMps);
  }
}

/** The force beyond its own press and its half of the weight. */
function surpriseIn({ ring, force, seat }: RingView): Vec3 {
  // While the ring is on the table, any part of the weight may be.
  const aloft = ring.pose.position.y > SEATED_M + 0.002;
  const weightN = aloft ? WEIGHT_N / 2 : clamp(-force.y, 0, WEIGHT_N / 2);
  return Vec3.sub(force, Vec3.addScaled(vec(0, -weightN, 0), sideOf(seat), PRESS_M * RIM.stiffnessNpm));
}

/** The velocity with which a strong force moves an arm, before its owner can react. */
function pushedBy(view: RingView): Vec3 {
  if (view.ring.waiting || view.ring.mode !== "held") return Vec3.ZERO;
  const surprise = surpriseIn(view);
  return Vec3.limit(Vec3.scale(Vec3.sub(surprise, Vec3.limit(surprise, STRAIN_N)), GIVE_PER_S / RIM.stiffnessNpm), 0.5);
}

/** Up off the pole, across, and down. Its length is at most 1, and less as the ring nears the second pole's axis. */
export function heading(centre: Vec3): Vec3 {
  const across = Vec3.flat(Vec3.sub(GOAL, centre));
  const awayM = Vec3.flatDistance(centre, GOAL);
  if (threaded(centre, GOAL) || (awayM < 0.03 && centre.y > CLEAR_M - 0.05))
    return Vec3.normalize(Vec3.add(Vec3.scale(across, 1 / 0.03), vec(0, -1, 0)));
  if (centre.y < CLEAR_M) {
    const centring = threaded(centre, START) ? Vec3.flat(Vec3.sub(START, centre)) : Vec3.ZERO;
    return Vec3.normalize(Vec3.add(Vec3.scale(centring, 1 / 0.03), vec(0, 1, 0)));
  }
  return Vec3.limit(Vec3.add(Vec3.limit(Vec3.scale(across, 1 / 0.04), 1), vec(0, (TRAVEL_M - centre.y) / 0.04, 0)), 1);
}
