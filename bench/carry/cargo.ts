// The bodies that are carried: our ring, and two that a user might add.
import type { CarriedShape } from "../../client/net/index.ts";
import { loadRapier } from "../../api/server.ts";
import type { MotionOptions } from "../../plugins/motion/options.ts";
import { heading } from "../../rooms/ring/bot.ts";
import { RingBody } from "../../rooms/ring/rules/body.ts";
import { confine, GOAL, SEATED_M, START, threaded } from "../../rooms/ring/rules/layout.ts";
import { RIM, touchRim } from "../../rooms/ring/rules/rim.ts";
import type { Load } from "../../schema/carry.ts";
import { limit, scale, sub, vec, type Vec3 } from "../../schema/vector.ts";
import { Crate, CRATE } from "./crate.ts";

export interface Cargo {
  /** It is undefined for the library's own handles. */
  load?(): Load;
  shape: CarriedShape;
  /** The room's rates under a netcode that predicts, and under `reference`. Default: the plugin's own. */
  rates?: Record<"predicting" | "reference", MotionOptions>;
  /** From its centre to where seat 1 touches it. Seat 2 is opposite. */
  grip: Vec3;
  /** How deep each hand presses. */
  pressM: number;
  /** A place from which it can go its `way` and meet nothing. The default way is along x. */
  clear: Vec3;
  way?: Vec3;
  /** A journey: where it starts, which way to go from anywhere, as a vector of at most 1, and where it ends. */
  course: { start: Vec3; heading(centre: Vec3): Vec3; done(centre: Vec3): boolean };
}

const rapier = await loadRapier();
const FLOOR = vec(0, 0.8, 0);

const crate: Cargo = {
  load: () => new Crate(),
  shape: { confine: (_, to) => ({ ...to, y: Math.max(FLOOR.y, to.y) }) },
  grip: vec(0, 0, CRATE.halfM),
  pressM: 0.04,
  clear: FLOOR,
  // It goes up to a shelf, and along it.
  course: {
    start: FLOOR,
    heading: (centre) => limit(scale(sub(vec(centre.y < 1.1 ? 0 : 1, 1.15, 0), centre), 1 / 0.04), 1),
    done: ({ x }) => x > 0.7,
  },
};

export const CARGOES = {
  ring: {
    load: () => new RingBody(rapier),
    shape: { confine, touch: touchRim },
    rates: { predicting: { tickHz: 72, samplesPerFrame: 2 }, reference: { tickHz: 72 } },
    grip: vec(0, 0, RIM.radiusM),
    pressM: 0.03,
    clear: vec(-0.6, SEATED_M, 0.3),
    course: { start: START, heading, done: (centre) => threaded(centre, GOAL) && centre.y < SEATED_M + 0.012 },
  },
  crate,
  // One walks backwards, so the crate goes along the line of the squeeze.
  endways: {
    ...crate,
    way: vec(0, 0, 1),
    course: { start: FLOOR, heading: () => vec(0, 0, 1), done: ({ z }) => z > 1 },
  },
  stretcher: {
    shape: {},
    grip: vec(0.8, 0, 0),
    pressM: 0,
    clear: FLOOR,
    course: { start: FLOOR, heading: () => vec(1, 0, 0), done: ({ x }) => x > 1 },
  },
} satisfies Record<string, Cargo>;
