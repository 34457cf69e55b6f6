// The program that hosts run. It is bundled alone into one small CommonJS file, which Node starts fastest. Whatever
// needs git, a parser or a schema lies behind an `import()` of a `*.lazy.ts` file, and stays out of that bundle.
import { writeSync } from "node:fs";
import { readCall } from "./call.ts";
import { HANDLERS } from "./handlers.ts";
import { type Reply, replyText } from "./reply.ts";

async function main(): Promise<void> {
  const call = readCall(process.argv.slice(2));
  if (!call) return;
  const replies: Reply[] = [];
  for (const handler of HANDLERS[call.event]) {
    try {
      replies.push((await handler(call)) ?? {});
    } catch (error) {
      await (await import("./log.lazy.ts")).logFailure(call.vault, call.eventName, error);
    }
  }
  const text = replyText(call, replies);
  if (text) writeSync(1, text);
}

// Any exit code but 0 is an error in the person's session, and 2 would block it. The hook ends by itself, since on
// Node 24 `process.exit` can wait for ever on a thread that is compiling.
process.on("uncaughtException", () => {});
main();
