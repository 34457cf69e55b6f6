#!/usr/bin/env node
import { reportFailure } from "./failure.ts";

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await (await import("./program.ts")).runProgram(process.argv.slice(2));
} catch (error) {
  process.exitCode = reportFailure(error);
}
