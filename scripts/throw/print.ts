// Prints the recorded throw as JSON, on the last line of its output.
import { recordThrow } from "./record.ts";

console.log(JSON.stringify(await recordThrow()));
