import { DEFAULT_RADIUS_M } from "../../netcode/authority/hold.ts";
import type { Placed, RayHit, Survey } from "../../netcode/physics.ts";
import { heightOver } from "../../netcode/platform/deck.ts";
import { ORIGIN, rotate } from "../../schema/pose.ts";
import {
  add,
  addScaled,
  clamp,
  distance,
  flat,
  flatDistance,
  GRAVITY_MPS2,
  length,
  plain,
  sameVector,
  scale,
  sub,
  UP,
  vec,
  type Vec3,
  ZERO,
} from "../../schema/vector.ts";
import { bodiesIn } from "../net/bodies/tangible.ts";
import { checkSession } from "../net/misuse.ts";
import type { Session } from "../net/session.ts";
import type { BodyView } from "../net/view.ts";
import type { HandsOptions } from "./player.ts";

/** The highest step that a player takes, up or down. */
const STEP_M = 0.3;
/** A player is a column of balls of this radius, at these heights. The lowest clears a step. */
const RADIUS_M = 0.22;
const COLUMN_M = [0.53, 0.8, 1.1, 1.35, 1.55];
const MIDDLE_M = (COLUMN_M[0]! + COLUMN_M.at(-1)!) / 2;
/** Nothing that is further than this from the column's middle touches it. */
const SPAN_M = MIDDLE_M - COLUMN_M[0]! + RADIUS_M;
/** The engine's heights are this rough, and feet that followed them would never be still. */
const ROUGH_M = 1e-4;
/** The cosine of the steepest slope that can be stood on. */
const STEEPEST = Math.cos(0.87);
/** A teleport needs this much room overhead. */
const EYE_ROOM_M = 1.6;
/** The height of flat ground is remembered for cubes of this size, up to this many. */
const CELL_M = 0.08;
const MOST_CELLS = 2000;
const CELLS_ACROSS = 2 ** 16;
const FLAT = 0.9999;
const DEEPEST_M = 100;
const FALL_MPS = 5;
const DOWN = vec(0, -1, 0);
const AROUND = [vec(1, 0, 0), vec(-1, 0, 0), vec(0, 0, 1), vec(0, 0, -1)].map((side) => scale(side, RADIUS_M));

export interface LevelHit extends RayHit {
  /** Missing for the scenery and for a platform. */
  body?: BodyView;
}

export const isJointed = ({ angleRad, travelM }: BodyView): boolean => (angleRad ?? travelM) !== undefined;
export const isLevel = ({ normal }: RayHit): boolean => normal.y >= STEEPEST;

const isNearer = (hit: RayHit | undefined, than: RayHit | undefined): hit is RayHit =>
  hit !== undefined && hit.gapM < (than?.gapM ?? Infinity);

/** A number for the cube that holds a point. No two cubes within 2 km of the origin share one. */
const cellOf = ({ x, y, z }: Vec3): number =>
  (Math.round(x / CELL_M) * CELLS_ACROSS + Math.round(y / CELL_M)) * CELLS_ACROSS + Math.round(z / CELL_M);

/** Where a ray comes down on an endless floor at height `y`. */
function hitAtHeight(y: number, from: Vec3, direction: Vec3, mostM: number): RayHit | undefined {
  const gapM = (y - from.y) / direction.y;
  if (direction.y >= 0 || gapM < 0 || gapM > mostM) return undefined;
  return { gapM, point: vec(from.x + direction.x * gapM, y, from.z + direction.z * gapM), normal: UP };
}

/** The nearest place on the same height at which a player is out of an obstacle, or with none out of the scenery. */
function pushedOut(survey: Survey, feet: Vec3, obstacle?: Placed): Vec3 {
  const middle = addScaled(feet, UP, MIDDLE_M);
  const nearest = survey.nearest(middle, obstacle);
  if (!nearest || distance(middle, nearest) >= SPAN_M) return feet;
  let at = feet;
  for (const heightM of COLUMN_M) {
    const centre = addScaled(at, UP, heightM);
    const touch = survey.nearest(centre, obstacle);
    if (!touch || distance(centre, touch) >= RADIUS_M) continue;
    const away = flat(sub(centre, touch));
    const neededM = Math.sqrt(RADIUS_M ** 2 - (centre.y - touch.y) ** 2);
    if (length(away) > 1e-4) at = addScaled(at, away, neededM / length(away) - 1);
  }
  return at;
}

/**
 * Where a player can stand and go: the scenery in the physics of the session's `Bodies`, the platforms, and doors and
 * drawers. Without any physics the ground is flat, at height 0.
 */
export class Level {
  #options: HandsOptions = {};
  #jointed: BodyView[] = [];
  #survey: Survey | undefined;
  /** The scenery never moves, so a player who stands still is given its last answers again. */
  #clearAt: Vec3 | undefined;
  #underfoot: { from: Vec3; hit: RayHit | undefined } | undefined;
  readonly #floorsM = new Map<number, number>();
  readonly #handles = new Map<string, Vec3>();
  readonly #radiiM = new Map<string, number>();

  constructor(readonly session: Session) {
    checkSession("Level", session);
  }

  /** The queries of the physics. They are made on first use. */
  get survey(): Survey | undefined {
    return (this.#survey ??= bodiesIn.get(this.session)?.physics?.survey?.());
  }

  get gravityMps2(): number {
    return this.survey?.gravityMps2 ?? GRAVITY_MPS2;
  }

  /** Takes a frame's bodies, of which the jointed ones stand in the way. */
  update(bodies: readonly BodyView[], options: HandsOptions = {}): void {
    this.#jointed = bodies.filter(isJointed);
    this.#options = options;
  }

  /** The first thing on a ray, of the scenery, the platforms' tops and `bodies`. `direction` has length 1. */
  cast(from: Vec3, direction: Vec3, mostM: number, bodies: readonly BodyView[] = this.#jointed): LevelHit | undefined {
    const scenery = this.#scenery;
    const fixed = scenery ? scenery.cast(from, direction, mostM) : hitAtHeight(0, from, direction, mostM);
    let first: LevelHit | undefined = this.#deckBefore(fixed, from, direction, mostM);
    for (const body of bodies) {
      // Most bodies are far from the ray, and this spares them a call into the engine.
      const alongM = distance(from, body.pose.position);
      const offM = distance(addScaled(from, direction, alongM), body.pose.position);
      if (offM > 2 * (this.session.shared.bodies.get(body.id)?.radiusM || DEFAULT_RADIUS_M)) continue;
      const hit = this.survey?.cast(from, direction, mostM, body);
      if (isNearer(hit, first)) first = { ...hit, body };
    }
    return first;
  }

  /** The height of the first ground below a point. Flat scenery is remembered, so its edges may be up to 8 cm off. */
  groundUnder(point: Vec3): number | undefined {
    const scenery = this.#scenery;
    const cell = cellOf(point);
    const floorM = scenery ? this.#floorsM.get(cell) : 0;
    const hit =
      floorM === undefined ? scenery!.cast(point, DOWN, DEEPEST_M) : hitAtHeight(floorM, point, DOWN, DEEPEST_M);
    if (floorM === undefined && hit && hit.normal.y > FLAT && hit.gapM > CELL_M) {
      if (this.#floorsM.size >= MOST_CELLS) this.#floorsM.clear();
      this.#floorsM.set(cell, hit.point.y);
    }
    return this.#deckBefore(hit, point, DOWN, DEEPEST_M)?.point.y;
  }

  /** Where feet get to that try to move by `stride`. They slide along walls, and stop at a void or a steep slope. */
  walk(feet: Vec3, stride: Vec3): Vec3 {
    // A longer stride than the player's radius could pass through a thin wall.
    const parts = Math.max(1, Math.ceil((2 * length(stride)) / RADIUS_M));
    let at = feet;
    for (let i = 0; i < parts; i++) {
      const next = this.#cleared(addScaled(at, stride, 1 / parts));
      if (flatDistance(next, at) === 0) break;
      const ground = this.#ground(next);
      if (!ground || (ground.point.y > at.y && !isLevel(ground)) || !this.#allowed(ground.point)) break;
      at = ground.point.y >= at.y - STEP_M ? ground.point : next;
    }
    return at;
  }

  /** The height that feet have after a frame: on the ground, or falling towards it. */
  settle(feet: Vec3, stepS: number): number {
    const groundM = this.#ground(feet)?.point.y ?? feet.y;
    if (Math.abs(groundM - feet.y) < ROUGH_M) return feet.y;
    if (groundM >= feet.y - STEP_M) return groundM;
    // Whoever leans over an edge does not fall off it.
    const held = AROUND.some((side) => (this.#ground(add(feet, side))?.point.y ?? -Infinity) >= feet.y - STEP_M / 10);
    return held ? feet.y : Math.max(groundM, feet.y - FALL_MPS * stepS);
  }

  /** Where a player who teleports to a hit would stand, clear of the walls. Undefined if they cannot. */
  landing(hit: LevelHit): Vec3 | undefined {
    if (hit.body || !isLevel(hit)) return undefined;
    const spot = this.#cleared(hit.point);
    const ground = this.#ground(spot);
    if (!ground || ground.point.y < spot.y - STEP_M || !this.#allowed(ground.point)) return undefined;
    const cramped = this.#scenery?.cast(addScaled(ground.point, UP, 0.05), UP, EYE_ROOM_M);
    return cramped ? undefined : ground.point;
  }

  /** Where a hand takes a body: as near to its origin as its shape comes. @internal */
  handleOf({ kind, pose }: Placed): Vec3 {
    let handle = this.#handles.get(kind);
    if (!handle && this.survey)
      this.#handles.set(kind, (handle = this.survey.nearest(ZERO, { kind, pose: ORIGIN }) ?? ZERO));
    return add(pose.position, rotate(pose.rotation, handle ?? ZERO));
  }

  dispose(): void {
    this.#survey?.free();
    this.#survey = this.#clearAt = this.#underfoot = undefined;
    this.#floorsM.clear();
    this.#radiiM.clear();
    this.#handles.clear();
  }

  get #scenery(): Survey | undefined {
    return this.#options.floor ? undefined : this.survey;
  }

  #allowed(point: Vec3): boolean {
    return this.#options.canStand?.(point) ?? true;
  }

  #ground(feet: Vec3): RayHit | undefined {
    const from = addScaled(feet, UP, STEP_M);
    const scenery = this.#scenery;
    if (!scenery) return this.cast(from, DOWN, DEEPEST_M, []);
    if (!this.#underfoot || !sameVector(from, this.#underfoot.from))
      this.#underfoot = { from, hit: scenery.cast(from, DOWN, DEEPEST_M) };
    return this.#deckBefore(this.#underfoot.hit, from, DOWN, DEEPEST_M);
  }

  /** The first platform's top that a ray meets before `first`, or else `first`. */
  #deckBefore(first: RayHit | undefined, from: Vec3, direction: Vec3, mostM: number): RayHit | undefined {
    for (const { deck, pose } of this.session.platforms.all) {
      const hit = hitAtHeight(pose.position.y + deck.size.y / 2, from, direction, mostM);
      if (isNearer(hit, first) && !Number.isNaN(heightOver(deck, pose, hit.point))) first = hit;
    }
    return first;
  }

  /** How far from its origin an obstacle can be touched. */
  #radiusOf(obstacle: Placed): number {
    const { kind, pose } = obstacle;
    if (!this.#radiiM.has(kind)) {
      // A kind without a shape has no nearest point, and `solids` would throw for it.
      const shaped = this.survey?.nearest(pose.position, obstacle);
      const solids = bodiesIn.get(this.session)?.physics?.solids;
      this.#radiiM.set(kind, shaped ? (solids?.of(kind).radiusM ?? Infinity) : 0);
    }
    return this.#radiiM.get(kind)!;
  }

  #outOf(survey: Survey, feet: Vec3, obstacle: Placed): Vec3 {
    const near = flatDistance(obstacle.pose.position, feet) < this.#radiusOf(obstacle) + RADIUS_M;
    return near ? pushedOut(survey, feet, obstacle) : feet;
  }

  /** The nearest place on the same height at which a player touches nothing. */
  #cleared(feet: Vec3): Vec3 {
    const { floor } = this.#options;
    if (floor) return vec(clamp(feet.x, floor.min.x, floor.max.x), feet.y, clamp(feet.z, floor.min.z, floor.max.z));
    const { survey, session } = this;
    if (!survey) return feet;
    let at = feet;
    for (const body of this.#jointed) at = this.#outOf(survey, at, body);
    for (const platform of session.platforms.all)
      if (platform !== session.platforms.ridden)
        at = this.#outOf(survey, at, { kind: platform.state.kind, pose: platform.pose });
    // The scenery comes last, so that a door cannot push anyone through a wall.
    if (this.#clearAt && sameVector(at, this.#clearAt)) return at;
    const clear = pushedOut(survey, at);
    if (clear === at) this.#clearAt = plain(at);
    return clear;
  }
}
