// Every other test. These only compute, so they take whatever processor time the tests in real time leave.
import { constants, setPriority } from "node:os";
import real from "./real.mjs";

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

// A test's limit is there to end a hang, and must allow for the time in which it gives way.
export default { ...real, spec: ["test"], ignore: real.spec, timeout: 300_000 };
