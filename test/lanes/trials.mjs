// The tests in which bots play whole trials. CI runs them beside the package's checks, which leave a core free.
import virtual, { TRIALS } from "./virtual.mjs";

export default { ...virtual, spec: TRIALS, ignore: [] };
