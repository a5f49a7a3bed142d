// Loaded before the command: kills its process half-way through the write to a data file that DIE_AT_WRITE counts.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { writeSync } = fs;
let writes = 0;
fs.writeSync = (file, data, offset, length, position) => {
  if (typeof position !== "number" || ++writes < Number(process.env.DIE_AT_WRITE))
    return writeSync(file, data, offset, length, position);
  writeSync(file, data, offset, length >> 1, position);
  process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
