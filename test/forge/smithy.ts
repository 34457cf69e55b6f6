import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { addDraft } from "../support/drafts.ts";
import { fakeAgent } from "../support/fake-agent.ts";
import { ANSWERS, BRIEF, MUST_LOAD, OPENINGS, roleOf } from "../support/forge-roles.ts";
import { machine } from "../support/machine.ts";

/** A machine with the draft `ship`, and a scripted `claude` that plays every role. */
export function smithy(draft = {}) {
  const base = machine();
  const log = join(base.home, "calls.jsonl");
  addDraft(base, "ship", { confidence: 60, ...draft });

  /** An answer that begins with `js:` is run. `loads` is JavaScript for whether a probe loads the skill. */
  function script({ loads = "mustLoad", cost = 0.01, skill = "ship", ...answers } = {}) {
    rmSync(log, { force: true });
    const all = { ...ANSWERS, ...answers };
    const roles = Object.entries(OPENINGS).map(([role, opening]) => [opening, all[role]]);
    fakeAgent(
      base,
      `const log = ${JSON.stringify(log)};
      const earlier = fs.existsSync(log) ? fs.readFileSync(log, "utf8").trim().split("\\n").map(JSON.parse) : [];
      const files = fs.readdirSync(".", { recursive: true });
      const call = { prompt, files, pid: process.pid, args: process.argv.slice(2), cwd: process.cwd() };
      fs.appendFileSync(log, JSON.stringify(call) + "\\n");
      const emit = (event) => console.log(JSON.stringify(event));
      const paid = (result) => emit({ type: "result", subtype: "success", is_error: false, result, total_cost_usd: ${cost} });
      const [opening, texts] = ${JSON.stringify(roles)}.find(([opening]) => prompt.startsWith(opening)) ?? [];
      if (opening) {
        const text = texts[earlier.filter((one) => one.prompt.startsWith(opening)).length] ?? texts.at(-1);
        if (text.startsWith("js:")) eval(text.slice(3));
        else paid(text);
      } else {
        const mustLoad = ${JSON.stringify(MUST_LOAD)}.includes(prompt);
        const listed = fs.readFileSync(".claude/skills/${skill}/SKILL.md", "utf8");
        const content = [{ type: "tool_use", id: "a", name: "Skill", input: { skill: "${skill}" } }, { tool_use_id: "a" }];
        if (${loads}) emit({ message: { content } });
        paid("Done.");
      }`,
    );
  }
  script();

  function calls(role) {
    const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line)).filter(({ prompt }) => !role || roleOf(prompt) === role);
  }
  function outcome(...args) {
    const { status, stdout, stderr } = base.attempt(["forge", ...args, "--yes", "--json"]);
    return { code: status, stderr, ...(stdout && JSON.parse(stdout)) };
  }
  return {
    ...base,
    script,
    calls,
    outcome,
    forge: (...more) => outcome("ship", ...BRIEF, ...more),
    record: () => base.read(`forge/${base.list("forge").at(-1)}`),
  };
}
