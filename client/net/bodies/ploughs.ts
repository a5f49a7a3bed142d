import { LONGEST_NOTICE_MS } from "../../../netcode/platform/steward.ts";
import { closingMps } from "../../../netcode/strike/rebound.ts";
import type { Solids } from "../../../netcode/strike/solid.ts";
import { sweep } from "../../../netcode/strike/sweep.ts";
import { MESSAGE } from "../../../schema/messages.ts";
import { type Motion, samePose, still } from "../../../schema/pose.ts";
import { distance } from "../../../schema/vector.ts";
import type { SeenPlatform } from "../platforms.ts";
import type { Acts } from "./acts.ts";
import type { SeenBody } from "./body.ts";

/** How often the platforms' ways are searched. */
const SEARCH_MS = 100;
/** A body is taken over this long, and a round trip, before a platform hits it, so that no other client tries to. */
const NOTICE_MS = 200;
/** A platform that closes on a body more slowly than this is sliding past it. */
const SLOWEST_PUSH_MPS = 0.02;
/** A body that is deeper than this in a platform is one that it has come down over, and is left there. */
const INSIDE_M = 0.02;
/** A push whose direction falls more steeply than this would only crush a body against what it lies on. */
const DOWNWARDS = -0.5;

/** On the steward's client, takes over the resting bodies in a moving platform's way. The simulation then pushes them. */
export class Ploughs {
  #searchedMs = -Infinity;
  #declined = false;

  constructor(
    readonly acts: Acts,
    readonly shaped: (platform: SeenPlatform) => boolean,
  ) {}

  update(bodies: readonly SeenBody[]): void {
    const { acts } = this;
    const { session } = acts;
    const { nowMs, platforms } = session;
    if (platforms.all.length === 0 || Math.abs(nowMs - this.#searchedMs) < SEARCH_MS) return;
    this.#searchedMs = nowMs;
    if (session.shared.steward !== session.seat) return;
    const solids = acts.paths.physics?.solids;
    if (!solids) return this.#decline();
    const spanMs = Math.min(LONGEST_NOTICE_MS, NOTICE_MS + Math.max(...session.players.map(({ rttMs }) => rttMs)));
    for (const platform of platforms.all) {
      const at = (share: number): Motion => platform.route.at(nowMs + share * spanMs);
      const [from, to] = [at(0), at(1)];
      if (samePose(from, to) || !this.shaped(platform)) continue;
      const sweptM = solids.of(platform.state.kind).radiusM + 2 * distance(from.position, to.position);
      for (const body of bodies) {
        const { current, solid, pose } = body;
        if (current.mode !== "rest" || current.platform !== undefined || !solid) continue;
        if (distance(from.position, pose.position) > sweptM + solid.radiusM || body.anchored || body.behind) continue;
        if (!acts.refusedSince(body) && pushes(solids, platform, at, body)) acts.push(body, current.motion);
      }
    }
  }

  #decline(): void {
    if (!this.#declined) this.acts.session.outbox.send(MESSAGE.unable, undefined);
    this.#declined = true;
  }
}

/** Whether a platform that goes the way `at` gives will push a resting body aside or upwards. */
function pushes(solids: Solids, { state }: SeenPlatform, at: (share: number) => Motion, body: SeenBody): boolean {
  const [deck, solid, motion] = [solids.of(state.kind), body.solid!, still(body.current.motion)];
  const touch = sweep(solids, { solid: deck, at }, { solid, at: () => motion });
  if (!touch || touch.gapM < -INSIDE_M || touch.normal.y < DOWNWARDS) return false;
  return closingMps({ solid: deck, motion: at(touch.share) }, { solid, motion }, touch) >= SLOWEST_PUSH_MPS;
}
