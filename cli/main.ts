#!/usr/bin/env node
import "../core/version.ts";
import { program } from "commander";
import { LagroomError } from "../core/error.ts";
import { initCommand } from "./init.ts";
import { loadtestCommand } from "./loadtest.ts";
import { presetsCommand } from "./presets.ts";
import { reportCommand } from "./report.ts";
import { serveCommand } from "./serve.ts";
import { simulateCommand } from "./simulate.ts";
import { studyCommand } from "./study.ts";
import { traceCommand } from "./trace.ts";

program.name("lagroom").description("Shared objects in VR over bad networks");
for (const command of [
  initCommand,
  serveCommand,
  simulateCommand,
  loadtestCommand,
  studyCommand,
  reportCommand,
  presetsCommand,
  traceCommand,
])
  program.addCommand(command);

// A reader that has seen enough, such as `head`, is no fault of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  // The system's own errors, such as a missing folder, name their cause too.
  if (!(error instanceof LagroomError) && !(error instanceof Error && "syscall" in error)) throw error;
  console.error(`lagroom: ${error.message}`);
  process.exit(1);
}
