import type { Table } from "../benchmark.ts";

/** The opening of the benchmark's section: how every figure is measured, and what the scenes' names mean. */
export const METHOD: Table = {
  title: "Method and scenes",
  method: [
    "Bots play in a plain room with `AuthorityPlugin`, in virtual time, through `Session`, `Bodies` and `rapierPhysics`. They go by what they were shown 200 ms before, and know neither the netcode nor the link. " +
      "The same scenes and seeds run under three builds: `reference`, the 0.1.0 release, and `adaptive`. A link is every player's, each way.",
    "Every figure comes from the players' inputs and drawn frames, at 72 Hz, on one clock. The thrower gives the launch velocity outright, and the true flight is its parabola in closed form, so the physics engine's own error of about 1 cm counts. " +
      "A drawn position stands for the nearest moment of the true flight, and a speed is how fast that moment advances. A ball hangs while that is under 10%.",
    "A cell is named `table/scene/link/build`. `--only` takes a regular expression for the cells to run, and `--trials` their size: `npm run bench -- throws --only speed/flat/30ms/adaptive --trials 10`. " +
      "The measures do not see a body's rotation, or how well a throw is read from the hand's motion.",
  ].join("\n\n"),
  head: ["Scene", "What happens"],
  rows: [
    ["alone", "An underarm throw of a 10 cm ball over 4 m, with nobody else there"],
    ["triangle", "The same, with an onlooker 4 m to the side, who is also in the scenes from `flat` to `sprint`"],
    ["flat, high", "A throw of 0.58 s over 5 m, and one of 1.4 s over 4 m"],
    ["walk", "The catcher is walking across, and the throw leads them"],
    ["lunge, sprint", "The throw is 1 m and 2.8 m wide, and the catcher moves at up to 3 and 5 m/s"],
    ["idle-0.4, idle-0.8, idle-1.5", "One person stands halfway, this many metres from the line of the throw"],
    ["line, crowd", "Four people stand in a line with the players, and six around them"],
    ["passer-by", "One person walks along the line of the throw, 0.8 m from it"],
    ["rival", "A second catcher stands just ahead of the first"],
  ],
};
