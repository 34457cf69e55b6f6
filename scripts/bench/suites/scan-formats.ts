// Each kind of input, beside the same work in Claude Code's transcripts.
import { OTHER_FORMATS, USUAL_FORMAT } from "../../generate/formats.ts";
import { generateSessions, type Session } from "../../generate/sessions.ts";
import type { Bench } from "../bench.ts";
import { race, runCli, type Timed } from "../measure.ts";

function sessionsOf({ seed }: Bench, count: number): Session[] {
  const endless = generateSessions({ seed });
  return Array.from({ length: count }, (): Session => endless.next().value);
}

/** Work that grows faster than its input shows in one long session. */
function asOne(sessions: Session[]): Session[] {
  return sessions.slice(0, 1).map((first) => ({ ...first, tasks: sessions.flatMap(({ tasks }) => tasks) }));
}

function firstScanOf(bench: Bench, path: string): Timed {
  return {
    run(): void {
      const { added } = JSON.parse(runCli(["scan", "--json", path], { home: bench.scratch() }));
      if (added === 0) throw new Error(`nothing was read from ${path}`);
    },
  };
}

export default async function scanFormats(bench: Bench): Promise<void> {
  const many = sessionsOf(bench, bench.large ? 3000 : 300);
  const inputs = {
    "10 sessions": many.slice(0, 10),
    [`${many.length} sessions`]: many,
    [`one session as long as ${many.length}`]: asOne(many),
  };
  for (const [size, sessions] of Object.entries(inputs)) {
    const usual = firstScanOf(bench, USUAL_FORMAT(bench.scratch(), sessions));
    for (const [name, write] of Object.entries(OTHER_FORMATS)) {
      const times = await race(firstScanOf(bench, write(bench.scratch(), sessions)), usual, 1);
      bench.report({ work: `first scan of ${name}, ${size}`, beside: "Claude Code", ...times, goal: 2 });
    }
  }
}
