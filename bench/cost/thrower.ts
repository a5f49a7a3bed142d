import type { BodyView, Input } from "../../client/net/view.ts";
import type { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { add, distance, scale, vec } from "../../schema/vector.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { Figure, type Intent } from "../../gamekit/bots/figure.ts";
import { Throw } from "../../gamekit/bots/throw.ts";
import { load, type Version } from "../versions.ts";
import { patchOf } from "./blocks.ts";
import type { Play } from "./play.ts";

/** Takes the nearest block, and throws it in among the next player's, without a pause. */
function thrower(seat: number, random: Random): (bodies: BodyView[], nowMs: number) => Input {
  const home = patchOf(seat);
  const figure = new Figure({ position: scale(home, 1.08), rotation: IDENTITY }, random);
  let swing: Throw | undefined;
  let frames = 0;
  const decide = (bodies: BodyView[], nowMs: number): Intent & { grip: boolean } => {
    if (bodies.some(({ holder }) => holder === seat))
      return (swing ??= new Throw(random)).step(figure, add(patchOf(seat + 1), vec(0, 0.3, 0)), nowMs);
    swing = undefined;
    const costOf = ({ pose, mode }: BodyView): number =>
      mode === "rest" ? distance(pose.position, figure.stance.position) : Infinity;
    const { pose } = bodies.reduce((best, body) => (costOf(body) < costOf(best) ? body : best));
    const near = distance(figure.handAt("right"), pose.position) < 0.1;
    return { walkTo: scale(pose.position, 1.06), lookAt: pose.position, right: pose, grip: near && frames++ % 24 < 16 };
  };
  return (bodies, nowMs) => figure.input(decide(bodies, nowMs));
}

export async function loadThrower(version: Version): Promise<Play> {
  const { Bodies, rapierPhysics, Session } = await load(version, "./client");
  const physics = await rapierPhysics({
    boxes: [{ min: vec(-20, -1, -20), max: vec(20, 0, 20) }],
    shapes: { block: { form: vec(0.2, 0.2, 0.2), massKg: 0.3 } },
  });
  return async (room, random, onFrame) => {
    const session = await Session.open(room);
    const shared = new Bodies(session, physics);
    const act = thrower(session.seat, random);
    let bodies: BodyView[] = [];
    const frame = (localMs: number): void => {
      const input = bodies.length > 0 ? act(bodies, session.nowMs) : undefined;
      session.begin(localMs, input);
      bodies = shared.update(input);
      session.end();
      const { nowMs, seat } = session;
      const own = session.avatar(seat);
      onFrame({ nowMs, seat, avatars: own ? [{ seat, ...own }] : [], bodies: [] });
    };
    room.onLeave(scheduler.every(FRAME_MS, frame, performance.now() + random.uniform(0, FRAME_MS)));
  };
}
