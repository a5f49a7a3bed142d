import type { Profile } from "../../impairment/index.ts";
import { seatProfile } from "../../impairment/presets.ts";
import { add, vec } from "../../schema/vector.ts";
import type { Benchmark } from "../benchmark.ts";
import { MOTIONS, Ride } from "../platforms/ride.ts";

const LINKS: [string, Profile][] = [
  ["100 ms", { delayMs: 100 }],
  ["wifi-congested", seatProfile("wifi-congested", 1, "dedicated")],
  ["3g", seatProfile("3g", 1, "dedicated")],
];
const [FEET, HEAD, CRATE] = [vec(1.5, 0, 0), vec(1.5, 1.7, 0), vec(1.5, 0.25, 0.5)];

const cm = (metres: number): string => (100 * metres).toFixed(2);

async function row(motion: keyof typeof MOTIONS, link: Profile, rideMs: number): Promise<string[]> {
  const ride = await Ride.open();
  const rider = await ride.join(FEET, link);
  await ride.join(vec(0, 0, 4), link);
  ride.authority.add("crate", { position: add(CRATE, vec(0, -0.1, 0)) });
  await ride.skip(5000);
  MOTIONS[motion](ride.authority.platforms);
  await ride.time.advance(rideMs);
  const [head, crate] = [ride.slipM([1, "head"], HEAD), ride.slipM("crate", CRATE)];
  rider.reach(CRATE);
  await ride.skip(1500);
  rider.grip = true;
  await ride.skip(100);
  rider.reach(add(CRATE, vec(0, 0.03, 0)));
  await ride.skip(2000);
  const held = rider.track("crate")[0]!;
  rider.grip = false;
  await ride.time.advance(3000);
  const { along, below } = ride.strayM("crate", { ...held, y: CRATE.y });
  await ride.time.stop();
  return [cm(head), cm(crate), cm(along), cm(below)];
}

const platforms: Benchmark = async ({ quick }) => {
  const rideMs = quick ? 4000 : 8000;
  const rows = [];
  for (const motion of ["shuttle", "lift", "turntable"] as const)
    for (const [name, link] of LINKS) rows.push([motion, name, ...(await row(motion, link, rideMs))]);
  return [
    {
      title: "Slip on a platform at 2 m/s",
      method:
        `A scripted rider stands by a crate for ${rideMs / 1000} s of virtual time, while a second player watches from the side. ` +
        "The shuttle and the lift reverse every 3 s. Slip is the farthest that either screen draws a thing from its place on the deck. " +
        "Target: 1 cm on 100 ms links. A resting crate is drawn in the deck's frame, so its figure is only rounding. " +
        "The last two columns show what that cannot: the rider then lets the crate fall 3 cm, and it strays this far along the deck and into it.",
      head: ["Platform", "Link", "Rider's head (cm)", "Resting crate (cm)", "Set down: along (cm)", "Into (cm)"],
      rows,
    },
  ];
};

export default platforms;
