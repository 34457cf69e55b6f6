#!/usr/bin/env node
const args = process.argv.slice(2);

if (!process.getBuiltinModule) {
  // A project may pin an old Node, on which any command would crash half-way.
  console.error(`wellworn: it needs Node 22.3 or later, or Node 20 from 20.19 on, and this is ${process.version}`);
  process.exitCode = args[0] === "hook" ? 0 : 1;
} else if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  // A session waits for this, so the command line is not even built.
  process.getBuiltinModule("node:module").createRequire(import.meta.url)("./wellworn-hook.cjs");
} else {
  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  import("./program.ts")
    .then(({ runProgram }) => runProgram(args))
    .catch(async (error) => {
      process.exitCode = (await import("./failure.ts")).reportFailure(error);
    });
}
