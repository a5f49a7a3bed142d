// The tests in virtual time. These only compute, so they take whatever processor time the tests in real time leave.
import { constants, setPriority } from "node:os";
import real from "./real.mjs";

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

/** In these, bots play whole trials of the papers' games. They take minutes, and so have a lane of their own. */
export const TRIALS = [
  "test/sync/games.test.ts",
  "test/fire/play.test.ts",
  "test/cli/simulate.test.ts",
  "test/race/bots.test.ts",
  "test/race/consistency.test.ts",
  "test/ring/netcode.test.ts",
  "test/rooms/effects.test.ts",
];

// A test's limit is there to end a hang, and must allow for the time in which it gives way.
export default { ...real, spec: ["test"], ignore: [...real.spec, ...TRIALS], timeout: 300_000 };
