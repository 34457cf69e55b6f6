import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { addDraft } from "../support/drafts.ts";

/** Made in two parts, so that no scanner takes this file for a leak. */
export const TOKEN = `ghp_${"x7Kq2Lm9Zr4Tb8Wc1Nd5Vf3Hg6Js0Pa2YeU4"}`;

export function skillText(
  name,
  { fields = "", body = "Run `make pdf`.\n", description = `Fill the forms of ${name}.` } = {},
) {
  return `---\nname: ${name}\ndescription: ${description}\n${fields}---\n# Forms\n\n${body}`;
}

/** Writes a skill's folder under the home, and returns it. A file that begins with `#!` is executable. */
export function addSkill(box, path, options = {}, files = {}) {
  const folder = join(box.home, path);
  for (const [file, content] of Object.entries({ "SKILL.md": skillText(path.split("/").at(-1), options), ...files })) {
    box.write(join(folder, file), content);
    if (String(content).startsWith("#!")) chmodSync(join(folder, file), 0o755);
  }
  return folder;
}

/** Each file's bytes, and whether it is executable. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
  return Object.fromEntries(
    files
      .filter((file) => statSync(file).isFile())
      .map((file) => [relative(folder, file), [readFileSync(file, "latin1"), (statSync(file).mode & 0o100) !== 0]]),
  );
}

export function addTrusted(box, name, options = {}) {
  addDraft(box, name, options);
  box.run("promote", name);
  const path = `skills/${name}/SKILL.md`;
  box.write(path, box.read(path).replace("provisional", "trusted"));
  box.run("curate");
}

/** A bare repository with one commit on `main`. */
export function teamRepository(box, files = {}) {
  const [path, clone] = [join(box.home, "team.git"), join(box.home, "team")];
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const gitIn = (cwd, ...args) =>
    execFileSync("git", [...identity, ...args], { cwd, env: box.env, encoding: "utf8", stdio: "pipe" }).trim();
  for (const folder of [path, clone]) mkdirSync(folder);
  gitIn(path, "init", "--bare", "--initial-branch=main");
  gitIn(clone, "init", "--initial-branch=main");
  function add(added) {
    for (const [file, content] of Object.entries(added)) box.write(join(clone, file), content);
    gitIn(clone, "add", ".");
    gitIn(clone, "commit", "--message=Add files");
    gitIn(clone, "push", path, "main");
  }
  add({ "README.md": "Skills\n", ...files });
  const branches = (at = path) => gitIn(at, "branch", "--format=%(refname:short)").split("\n");
  return { path, add, gitIn, branches, git: (...args) => gitIn(path, ...args) };
}
