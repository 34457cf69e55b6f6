import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Bench } from "../bench.ts";
import { CLI, NODE, race, runCli, runNode, type Timed } from "../measure.ts";

const SKILLS = 150;
const SECTIONS = 30;
/** The floor of both commands: every file is read, and written elsewhere. */
const COPY = "fs.cpSync(process.argv[1], process.argv[2], { recursive: true })";

/** Manuals of about 10 kB, which is usual for a published skill, each with a script. */
function generateSkills(bench: Bench): string {
  const root = bench.scratch();
  for (let count = 0; count < SKILLS; count++) {
    const name = `service-${bench.seed}-${count}`;
    const sections = Array.from({ length: SECTIONS }, (_, step) =>
      [
        `## Stage ${step}`,
        `Before stage ${step} of ${name}, compare \`config/${step}.yaml\` with what is deployed, and note each difference.`,
        "- Keep the **previous** build until the checks pass.\n- Tell the team if a check is skipped.",
        `\`\`\`sh\nnpm run build:${step} -- --target ${name}\ngit diff --stat | tail -n ${step + 1}\n\`\`\``,
      ].join("\n\n"),
    );
    mkdirSync(join(root, name, "scripts"), { recursive: true });
    const frontMatter = `---\nname: ${name}\ndescription: Operate ${name}.\nallowed-tools: Read\n---\n`;
    writeFileSync(join(root, name, "SKILL.md"), `${frontMatter}\n${sections.join("\n\n")}\n`);
    writeFileSync(join(root, name, "scripts", "check.sh"), `#!/bin/sh\nnpm test -- ${name}\n`, { mode: 0o755 });
  }
  return root;
}

export default async function sharing(bench: Bench): Promise<void> {
  const real = bench.history && join(bench.history, "skills");
  const source = real && existsSync(real) ? real : generateSkills(bench);
  const count = globSync(join(source, "**", "SKILL.md")).length;
  const home = bench.scratch();
  const [vault, out] = [join(home, ".wellworn"), join(home, "out")];
  const clearing = (folder: string) => (): void => rmSync(folder, { recursive: true, force: true });
  const copying: Timed = { run: () => runNode(["-e", COPY, source, out], { home }), prepare: clearing(out) };
  async function time(work: string, args: string[], prepare?: () => void, goal?: number): Promise<void> {
    const times = await race({ run: () => runCli(args, { home }), prepare }, copying, 3);
    const note = source === real ? "real skills" : "generated skills";
    bench.report({ work: `${work}, ${count} skills`, beside: "Node copies the files", ...times, goal, note });
  }

  await time("import", ["import", source], clearing(vault), 10);
  await time("import again", ["import", source]);
  const drafts = readdirSync(join(vault, "drafts")).filter((file) => file.endsWith(".md"));
  runCli(["promote", ...drafts.map((file) => basename(file, ".md"))], { home });
  await time("bundle as a plugin", ["bundle", "--out", out, "--format", "plugin"], clearing(out));
  // A skill that relies on one host's keys is refused as an upload, which would end the benchmark.
  const { bundled } = JSON.parse(
    spawnSync(NODE, [CLI, "bundle", "--out", out, "--json"], {
      env: { PATH: process.env.PATH, HOME: home },
      encoding: "utf8",
    }).stdout,
  );
  const names = bundled.map(({ name }: { name: string }) => name);
  await time(`bundle as ${names.length} zips`, ["bundle", ...names, "--out", out], clearing(out));
}
