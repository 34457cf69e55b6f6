// The commands that have no suite of their own. Those that call an agent are timed up to the call.
import { globSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Bench } from "../bench.ts";
import { nodeAlone, race, runCli } from "../measure.ts";
import { atEachSize, type Case, type Trial } from "../sizes.ts";

function typedDraft(name: string): string {
  const steps = ["build", "pack", "check"].map((step, index) => `${index + 1}. Run \`make ${step}-${name}\``);
  return `---\nname: ${name}\ndescription: Make ${name}.\n---\n## Procedure\n${steps.join("\n")}\n`;
}

function open(home: string): Trial {
  const vault = join(home, ".wellworn");
  const cli = (...args: string[]): string =>
    runCli(args, { home, mayFailCheck: /^(check|doctor)$/.test(args[0] ?? "") });
  const looking = (...args: string[]): Case => ({ run: () => cli(...args), rounds: 9 });
  const [mined = ""] = globSync("drafts/*.md", { cwd: vault }).map((path) => basename(path, ".md"));
  const entries = globSync("ledger/**/*.md", { cwd: vault }).sort();
  const project = entries[0]?.split(/[\\/]/)[1] ?? "";

  let count = 0;
  function addDraft(): string {
    const name = `typed-${++count}`;
    writeFileSync(join(vault, "drafts", `${name}.md`), typedDraft(name));
    cli("curate");
    return name;
  }
  /** Each round gets a new draft, on which `before` has been run. */
  function deciding(args: (name: string) => string[], before?: string): Case {
    let name = "";
    function prepare(): void {
      name = addDraft();
      if (before) cli(before, name);
    }
    return { prepare, run: () => cli(...args(name)) };
  }
  mkdirSync(join(home, ".claude"), { recursive: true });

  const cases: Trial["cases"] = {
    status: { ...looking("status"), goal: 6 },
    list: { ...looking("list"), goal: 6 },
    "show a draft": { ...looking("show", mined), goal: 6 },
    "show an entry": { ...looking("show", entries[0] ?? ""), goal: 6 },
    log: looking("log"),
    config: looking("config"),
    check: looking("check"),
    "curate --dry-run": looking("curate", "--dry-run"),
    new: { run: () => cli("new", `When asked for part ${++count}, run \`make part${count}\`, then \`make check\`.`) },
    promote: deciding((name) => ["promote", name]),
    dismiss: deciding((name) => ["dismiss", name]),
    restore: deciding((name) => ["restore", name], "dismiss"),
    undo: deciding((name) => ["undo", name, "--yes"], "promote"),
    edit: deciding((name) => ["edit", name, "--set", "confidence=70"]),
    rename: deciding((name) => ["rename", name, `${name}-again`]),
    scope: deciding((name) => ["scope", name, project]),
    split: deciding((name) => ["split", name, "--at", "3", "--name", `${name}-rest`]),
    merge: deciding((name) => ["merge", name, mined]),
    tier: deciding((name) => ["tier", name, "cold"], "promote"),
    pin: deciding((name) => ["pin", name], "promote"),
    "polish --dry-run": looking("polish", mined, "--dry-run"),
    "sift --dry-run": looking("sift", "--dry-run", "--project", project),
    uninstall: { prepare: () => cli("install", "--yes", "--host", "claude-code"), run: () => cli("uninstall") },
    install: { prepare: () => cli("uninstall"), run: () => cli("install", "--yes", "--host", "claude-code") },
    doctor: looking("doctor"),
    "forget an episode": { run: () => cli("forget", entries.pop() ?? "", "--yes"), rounds: 1, goal: 40 },
  };
  return { cases };
}

export default async function commands(bench: Bench): Promise<void> {
  const home = bench.scratch();
  const demo = { run: () => runCli(["demo"], { home, env: { TMPDIR: home } }) };
  bench.report({ work: "demo", beside: "node -e 0", ...(await race(demo, nodeAlone(home), 3)) });
  await atEachSize(bench, open);
}
