import { outOfFrame } from "../../../netcode/platform/deck.ts";
import { MESSAGE } from "../../../schema/messages.ts";
import type { Motion } from "../../../schema/pose.ts";
import { readPose } from "../../../schema/fields.ts";
import type { VacancyState } from "../../../schema/vacancy.ts";
import { distance } from "../../../schema/vector.ts";
import type { Acts } from "./acts.ts";
import type { SeenBody } from "./body.ts";

/** Two bodies that are this near to touching, from either side, lay against each other. */
const TOUCH_M = 0.02;
/** A contact holds a body up if its normal rises at least this much. A body that leans on another counts. */
const UPWARDS = -0.1;

/** Sets falling what stood on the bodies that the room has taken away. The simulation brings down the rest. */
export class Supports {
  readonly #handled = new WeakSet<VacancyState>();

  constructor(
    readonly acts: Acts,
    readonly hasShape: (kind: string) => boolean,
  ) {}

  update(bodies: readonly SeenBody[]): void {
    const { session, paths } = this.acts;
    if (session.shared.vacancies.size === 0) return;
    let unable = false;
    session.shared.vacancies.forEach((vacancy) => {
      if (vacancy.seat !== session.seat || this.#handled.has(vacancy)) return;
      this.#handled.add(vacancy);
      if (!paths.physics?.solids) unable = true;
      else if (this.hasShape(vacancy.kind))
        for (const body of bodies) if (stoodOn(body, vacancy)) this.acts.push(body, motionAt(body, session.nowMs));
    });
    if (unable) session.outbox.send(MESSAGE.unable, undefined);
  }
}

/** Where a resting body is at a time. Its platform may move it. */
function motionAt({ session, current: { motion, platform } }: SeenBody, timeMs: number): Motion {
  const route = session.platforms.get(platform)?.route;
  return route ? outOfFrame(route.at(timeMs), motion) : motion;
}

function stoodOn(body: SeenBody, vacancy: VacancyState): boolean {
  const { physics, state, current, behind, anchored } = body;
  const solids = physics?.solids;
  if (!solids || current.mode !== "rest" || behind || anchored) return false;
  const [support, solid, pose] = [solids.of(vacancy.kind), solids.of(state.kind), readPose(vacancy)];
  const lying = motionAt(body, vacancy.atMs);
  if (distance(pose.position, lying.position) > support.radiusM + solid.radiusM + TOUCH_M) return false;
  const contact = solids.contact(support, pose, solid, lying);
  return contact !== undefined && Math.abs(contact.gapM) <= TOUCH_M && contact.normal.y >= UPWARDS;
}
