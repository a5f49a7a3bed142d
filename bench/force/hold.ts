import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { runFrames } from "../../gamekit/bots/drive.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import { handWithTip } from "../../gamekit/stylus.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { openMatch } from "../../loadtest/simulate/match.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import type { RingClient, RingView } from "../../rooms/ring/client.ts";
import { RingRoom } from "../../rooms/ring/room.ts";
import { sideOf, START, startOf } from "../../rooms/ring/rules/layout.ts";
import { RIM } from "../../rooms/ring/rules/rim.ts";
import { add, addScaled, distance, length, smoothstep, UP, vec, type Vec3, ZERO } from "../../schema/vector.ts";
import { VirtualDevice } from "./rig.ts";
import { HAND, MockService } from "./service.ts";

export interface Hold {
  /** Both hands had the ring, off the table, in every frame from the knock on. */
  held: boolean;
  /** The widest swing of either handle in the second from the knock, and in the last second. */
  knockedMm: number;
  settledMm: number;
  /** In the last second: the smaller of the two mean forces, and the widest swing of either. */
  meanN: number;
  rippleN: number;
  /** The lowest strength that the limits left either device, from the lift on. */
  strength: number;
}

/** These are what the page gives the ring. */
const [SCALE, GAIN] = [3.75, 0.625];
const [HOVER_M, PRESS_M, LIFT_M] = [0.01, 0.03, 0.12];
/** The script, in milliseconds from the start. */
const [PRESS_MS, LIFT_MS, KNOCK_MS, END_MS] = [1200, 3500, 6500, 11_500];
const KNOCK = { force: vec(0.6, 0.6, -1), forMs: 50 };

/** The diagonal of the box around some vectors. */
export function swingOf(vectors: Vec3[]): number {
  const corner = (pick: (...values: number[]) => number): Vec3 =>
    vec(pick(...vectors.map(({ x }) => x)), pick(...vectors.map(({ y }) => y)), pick(...vectors.map(({ z }) => z)));
  return distance(corner(Math.min), corner(Math.max));
}

/** Where the person wants their hand. They aim deeper by as much as the press will push the hand back. */
function goalAt(ms: number): Vec3 {
  const pressM = (HOVER_M + PRESS_M) / SCALE + (PRESS_M * RIM.stiffnessNpm * GAIN) / HAND.stiffnessNpm;
  return vec(0, (LIFT_M / SCALE) * smoothstep((ms - LIFT_MS) / 2000), -pressM * smoothstep((ms - PRESS_MS) / 800));
}

/** Two mock hands press on the ring, lift it and hold still. Then seat 2's is knocked. */
export default async function hold(condition: Condition): Promise<Hold> {
  const kit = await loadKit("ring");
  const time = await VirtualTime.start({ ring: RingRoom });
  try {
    const { clients } = await openMatch(time, "ring", kit, { seed: 1, ...condition });
    const startMs = time.nowMs;
    let [held, strength] = [true, 1];
    const devices = (clients as RingClient[]).map((client, i) => {
      const device = new VirtualDevice(new MockService());
      const { position: feet, rotation } = startOf(i + 1);
      const position = addScaled(START, sideOf(i + 1), RIM.radiusM + HOVER_M);
      device.place({ position, rotation, scale: SCALE, gain: GAIN });
      device.start();
      const frame = (localMs: number): void => {
        const ms = localMs - startMs;
        device.service.goal = goalAt(ms);
        device.service.knock = i === 1 && ms >= KNOCK_MS && ms < KNOCK_MS + KNOCK.forMs ? KNOCK.force : ZERO;
        const right = { pose: handWithTip(device.point ?? position, rotation) };
        const { ring }: RingView = client.frame(localMs, { head: { position: add(feet, UP), rotation }, right });
        device.render(client, client.session);
        if (ms >= LIFT_MS) strength = Math.min(strength, device.reading?.strength ?? 0);
        if (ms >= KNOCK_MS) held &&= ring.holders.length === 2 && ring.pose.position.y > START.y + 0.02;
      };
      runFrames(client.session, frame, i / 2, (error) => {
        throw error;
      });
      return device;
    });
    await time.advance(END_MS + FRAME_MS);
    const second = (fromMs: number): MockService["commands"][] =>
      devices.map(({ service }) =>
        service.commands.filter(({ atMs }) => atMs >= startMs + fromMs && atMs < startMs + fromMs + 1000),
      );
    const widest = (fromMs: number, part: "at" | "force"): number =>
      Math.max(...second(fromMs).map((commands) => swingOf(commands.map((command) => command[part]))));
    const lastMs = END_MS - 1000;
    const meansN = second(lastMs).map((all) => all.reduce((sum, { force }) => sum + length(force), 0) / all.length);
    const [knockedMm, settledMm] = [1000 * widest(KNOCK_MS, "at"), 1000 * widest(lastMs, "at")];
    const result = {
      held,
      strength,
      knockedMm,
      settledMm,
      meanN: Math.min(...meansN),
      rippleN: widest(lastMs, "force"),
    };
    for (const device of devices) device.stop();
    return result;
  } finally {
    await time.stop();
  }
}
