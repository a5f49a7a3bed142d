import type { RingClient, RingView } from "../../rooms/ring/client.ts";
import { Random } from "../../core/random.ts";
import { tipOfAvatar } from "../../gamekit/stylus.ts";
import { RingRoom } from "../../rooms/ring/room.ts";
import { add, distance, length, vec } from "../../schema/vector.ts";
import { drive } from "../../gamekit/bots/drive.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { openMatch } from "../../loadtest/simulate/match.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";

/** Times `forceAt` in the middle of a carry at 400 ms, and then compares the two clients' rings at rest. */
export async function deviceAndRest(calls: number): Promise<{ callUs: number; meanN: number; apartM: number }> {
  const kit = await loadKit("ring");
  const time = await VirtualTime.start({ ring: RingRoom });
  try {
    const { room, clients } = await openMatch(time, "ring", kit, { preset: "ring-30-400", seed: 1 });
    const views: RingView[] = [];
    clients.forEach((client, i) =>
      drive(client, kit.bot(new Random(i)), { onFrame: (view) => (views[i] = view as RingView) }),
    );
    await time.until(() => (views[1]?.carryS ?? 0) > 3);
    const [client, tip] = [clients[1] as RingClient, tipOfAvatar(views[1]!.avatars[1]!)];
    const before = process.cpuUsage();
    let sumN = 0;
    for (let i = 0; i < calls; i++) sumN += length(client.forceAt(add(tip, vec(0, 0, 0.002 * Math.sin(i)))));
    const { user, system } = process.cpuUsage(before);

    await time.until(() => room.state.phase === "results");
    room.trials.automatic = false;
    await time.until(() => views.every(({ ring }) => ring.mode === "rest"));
    await time.advance(500);
    const apartM = distance(views[0]!.ring.pose.position, views[1]!.ring.pose.position);
    return { callUs: (user + system) / calls, meanN: sumN / calls, apartM };
  } finally {
    await time.stop();
  }
}
