import { type Command, Option } from "commander";
import { UserError } from "../../../vault-schema/user-error.ts";
import { shownPath } from "../../agents/own-command.ts";
import { scopeFor } from "../../authoring/add-draft.ts";
import { risksOf } from "../../curator/risks.ts";
import { asShown, promoteShown } from "../../deciding/offer.ts";
import { adopt, adoptionObstacle, release } from "../../sharing/import/adopt.ts";
import { type Imported, importSkills } from "../../sharing/import/import.ts";
import { inspector } from "../../sharing/import/inspect.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm, requireTerminal } from "../ask.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson, warn } from "../terminal.ts";
import { type Inspected, importedJson, printImported } from "../views/imported.ts";
import { effectsText } from "../views/lesson.ts";
import { printNextSteps } from "../views/next-steps.ts";

interface Options extends Flags {
  adopt?: true;
  release?: true;
  project?: string;
  everywhere?: true;
}

function leaveInPlace(source: string, reason: string): void {
  warn(`${shownPath(source)} stays as it is: ${reason}`);
  process.exitCode = 1;
}

/** A link leads only to a live skill, so adopting is approving. Returns the folders that were swapped. */
async function approveAndAdopt(vault: Vault, imported: Imported[], options: Options): Promise<string[]> {
  const fit = imported.filter((one) => {
    const obstacle = adoptionObstacle(vault, one);
    if (obstacle) leaveInPlace(one.source, obstacle);
    return !obstacle;
  });
  const drafts = fit.flatMap(({ lesson }) => (lesson.kind === "draft" ? asShown(vault, lesson) : []));
  const question = `Promote them, and swap ${counted(fit.length, "folder")} for links?`;
  if (fit.length === 0 || !(await confirm(question, options))) return [];
  const decided = drafts.length > 0 ? await promoteShown(vault, drafts) : [];
  const originals = fit.map(({ source, lesson }) => ({
    folder: source,
    name: decided.find(({ draft }) => draft.path === lesson.path)?.name ?? lesson.name,
  }));
  const failures = await adopt(vault, originals);
  return originals.flatMap(({ folder }, index) => {
    const failure = failures[index];
    if (failure) leaveInPlace(folder, failure);
    return failure ? [] : folder;
  });
}

async function runRelease(vault: Vault, named: string[], { json }: Options): Promise<void> {
  const released = (await release(vault, named)).map(({ name, path }) => ({ name, path }));
  if (json) return printJson({ released });
  for (const { path } of released) print(`Put back ${shownPath(path)}`);
  if (released.length === 0) print("No skill is adopted on this machine.");
}

async function run(vault: Vault, paths: string[], options: Options): Promise<void> {
  if (options.release) return runRelease(vault, paths, options);
  if (paths.length === 0) throw new UserError("name a skill's folder, a folder of skills, a plugin or a zip", 2);
  if (options.adopt && !options.yes) requireTerminal("pass --yes to promote and adopt without a question");
  const isScoped = options.everywhere || options.project !== undefined;
  const projects = isScoped ? (await scopeFor(vault, options, process.cwd())).projects : undefined;
  const result = await importSkills(vault, paths, projects);
  const shown = result.imported.filter(
    ({ outcome, lesson }) => outcome !== "unchanged" || (options.adopt && lesson.kind === "draft"),
  );
  const inspect = await inspector(vault);
  // A skill at a time, so that its commands are parsed once for all three.
  const inspected = result.imported.map((one): Inspected => {
    const { lesson } = one;
    if (!shown.includes(one)) return one;
    return { ...one, review: { inspection: inspect(lesson), effects: effectsText(lesson), risks: risksOf(lesson) } };
  });
  if (!options.json) printImported(inspected, result);
  const adopted = options.adopt ? await approveAndAdopt(vault, result.imported, options) : [];
  if (result.refused.length > 0) process.exitCode = 1;
  if (options.json) return printJson({ ...result, imported: inspected.map(importedJson), adopted });
  if (adopted.length > 0) {
    print(`${counted(adopted.length, "skill")} promoted and linked. The originals are kept.`);
    printNextSteps(vault, [["Put the originals back", "import", "--release"]]);
  } else if (shown.length > 0) printNextSteps(vault, [["Promote or dismiss them", "review"]]);
}

export default function define(command: Command): void {
  command
    .argument("[path...]", "a skill's folder or SKILL.md, any folder above skills, a plugin, or a zip")
    .option("--adopt", "also promote them, and swap each original folder for a link")
    .addOption(new Option("--release", "put back the originals of these adopted skills, or of all").conflicts("adopt"))
    .option("--project <name>", "the project that they apply to (default: all, or the one in which they lie)")
    .addOption(new Option("--everywhere", "they apply to every project").conflicts("project"))
    .option("-y, --yes", "adopt without asking")
    .option("--json", "print {imported, refused, passedOver, adopted}")
    .action(onVault(run));
}
