import type { PresetName } from "../../impairment/preset-name.ts";
import { presets } from "../../impairment/presets.ts";
import type { Benchmark } from "../benchmark.ts";
import hold, { type Hold } from "../force/hold.ts";
import { HAND } from "../force/service.ts";

const RING_PRESETS = Object.keys(presets).filter((name) => name.startsWith("ring-")) as PresetName[];

const isStable = ({ held, knockedMm, settledMm }: Hold): boolean => held && settledMm < knockedMm / 10;

function row(name: string, netcode: string, holds: Hold[]): string[] {
  const of = (key: Exclude<keyof Hold, "held">): number[] => holds.map((one) => one[key]);
  return [
    ...[name, netcode, `${holds.filter(isStable).length} of ${holds.length}`],
    ...[Math.max(...of("knockedMm")), Math.max(...of("settledMm")), Math.max(...of("rippleN"))].map((n) =>
      n.toFixed(2),
    ),
    ...[Math.min(...of("meanN")).toFixed(2), (100 * Math.min(...of("strength"))).toFixed(0)],
  ];
}

const force: Benchmark = async ({ quick }) => {
  const names = quick ? RING_PRESETS.slice(-1) : RING_PRESETS;
  const familyOf = (name: string): string => name.split("-", 2).join("-");
  const rows: string[][] = [];
  for (const netcode of ["adaptive", "reference"] as const)
    for (const family of new Set(names.map(familyOf))) {
      const holds: Hold[] = [];
      for (const preset of names) if (familyOf(preset) === family) holds.push(await hold({ preset, netcode }));
      rows.push(row(`${family}, at each delay`, netcode, holds));
    }
  return [
    {
      title: "A hold on the ring, with two mock devices",
      method:
        `Simulated, with no real device: two mocks of Haply's service answer at 1 kHz in virtual time. Each has a hand of ${HAND.massKg} kg, ${HAND.dampingNspm} N s/m and ${HAND.stiffnessNpm} N/m, with no tremor. ` +
        "The hands press on the ring, lift it and keep still, at the page's scale and gain. Then seat 2's is knocked with 1.3 N for 50 ms. " +
        "A hold is stable if the ring stays aloft in both hands, and in the fifth second the handles swing by under a tenth of what they did in the first. " +
        "Each figure is the worst of its row's presets, at one seed. Strength is the least share of the force that the limits let through. Target: every hold is stable at full strength.",
      head: [
        ...["Presets", "Netcode", "Stable", "Swing: first second (mm)", "Fifth (mm)"],
        ...["Force's swing then (N)", "Mean force (N)", "Strength (%)"],
      ],
      rows,
    },
  ];
};

export default force;
