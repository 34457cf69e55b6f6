import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { HOOK_SCRIPT } from "../../../src/agents/own-command.ts";
import { Transcript } from "../../../src/demo/transcript.ts";
import { generateHistory } from "../../generate/history.ts";
import type { Bench } from "../bench.ts";
import { CLI, nodeAlone, race, runCli, runNode, type Timed } from "../measure.ts";
import { scansEnded } from "./hooks.ts";

const HOOK = join(CLI, "..", HOOK_SCRIPT);
const FLOOR = resolve(import.meta.dirname, "../parse-floor.mjs");
const TRANSCRIPT_BYTES = 16_000_000;
const SKILLS = 100;
const ROUNDS = 15;

/** Many sessions in one file, alone in its folder. */
function longTranscript(bench: Bench): string {
  const path = new Transcript().prompt("Go on").save(bench.scratch());
  for (const part of generateHistory(bench.scratch(), { seed: bench.seed, bytes: TRANSCRIPT_BYTES })) {
    appendFileSync(path, readFileSync(part));
  }
  return path;
}

function guardedHome(bench: Bench): string {
  const home = bench.scratch();
  for (const guard of ["claims", "reminders"]) runCli(["config", `guards.${guard}`, "true"], { home });
  for (let number = 0; number < SKILLS; number++) {
    const [name, description] = [`refresh-catalog${number}`, `Refresh the prices in catalog${number} before a sale.`];
    const folder = join(home, ".wellworn", "skills", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "SKILL.md"), `---\nname: ${name}\ndescription: ${description}\n---\nRun \`make\`.\n`);
  }
  runCli(["curate"], { home });
  return home;
}

export default async function guards(bench: Bench): Promise<void> {
  const [home, transcript_path] = [guardedHome(bench), longTranscript(bench)];
  let sessions = 0;
  function firing(hook_event_name: string, fields: object, expected: RegExp): Timed {
    function run(): void {
      const input = JSON.stringify({ hook_event_name, session_id: `session-${++sessions}`, cwd: home, ...fields });
      const { stdout } = runNode([HOOK, "--host", "claude-code"], { home, input });
      if (!expected.test(stdout)) throw new Error(`${hook_event_name} printed ${JSON.stringify(stdout)}`);
    }
    run();
    return { run };
  }

  // No figure is found, so all of the transcript is searched.
  const last_assistant_message = "All 7,413 tests pass in 93.71 s, and 18,264 lines are gone.";
  const gate = firing("Stop", { transcript_path, last_assistant_message }, /7,413 tests/);
  const floor = { prepare: () => scansEnded(home), run: () => runNode([FLOOR, dirname(transcript_path)], { home }) };
  bench.report({
    work: "claim gate, 16 MB transcript",
    beside: "reading and parsing",
    ...(await race(gate, floor, ROUNDS)),
    goal: 2,
  });

  await scansEnded(home);
  const shell = { tool_name: "Bash", tool_input: { command: "npm test 2>&1 | tail" } };
  const prompt = "Before the spring sale begins, please refresh catalog7 for us, and tell me";
  const hooks = {
    "claim gate before a command that is no commit": firing("PreToolUse", shell, /^$/),
    [`reminder on a prompt, ${SKILLS} skills`]: firing("UserPromptSubmit", { prompt }, /refresh-catalog7/),
    "reminder after an edit": firing("PostToolUse", { tool_name: "Edit" }, /^$/),
    "reminder after a command": firing("PostToolUse", shell, /^$/),
  };
  for (const [work, hook] of Object.entries(hooks)) {
    bench.report({ work, beside: "node -e 0", ...(await race(hook, nodeAlone(home), ROUNDS)), goal: 1.5 });
  }
}
