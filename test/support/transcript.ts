import { Transcript, type TranscriptOptions } from "../../src/demo/transcript.ts";

/**
 * transcript({ folder: "/home/dev/shop", at: "2026-12-01T09:00Z" })
 *   .prompt("create a PR").edit("src/cart.ts").fail("npm test", "vitest: not found", 127).run("npm ci").reply("Done.")
 *   .save(home)
 */
export function transcript(options: TranscriptOptions = {}) {
  return new Transcript(options);
}

/** One session a day, each filled in by `build`, saved under the home folder. Returns their paths. */
export function saveSessions(home: string, count: number, build, options: TranscriptOptions = {}) {
  const first = new Date(options.at ?? "2026-12-01T09:00:00Z").getTime();
  return Array.from({ length: count }, (_, day) => {
    const session = transcript({ ...options, at: new Date(first + day * 86_400_000) });
    build(session, day);
    return session.save(home);
  });
}
