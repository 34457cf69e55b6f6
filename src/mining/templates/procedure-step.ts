import { names } from "../../shell/command.ts";
import type { ProcedureStep } from "../pattern.ts";
import { isOutsideProject, isTemporary, pathOfKey } from "../steps/files.ts";
import { intentOf } from "../steps/purpose.ts";
import type { Action } from "../steps/timeline.ts";
import { commonest } from "../tally.ts";
import { markSuggested } from "./suggested.ts";
import { type Template, textOf } from "./template.ts";

/** Options that any agent adds by itself. They say nothing about a project. */
const EVERYDAY_OPTIONS =
  names(`-- -a -A -b -d -D -f -l -m -n -p -q -r -s -u -v -vv -w -x -y -k -B -e -t -run -race -count= -count --all
  --check --fix --write --quiet --silent --verbose --noEmit --run --force --title --body --notes --message --json --jq
  --limit --stat --name-only --tb= --no-edit --oneline --release --all-targets --workspace --filter --filter= --no-header`);

function specificityOf(base: number, template: Template, folder: string | undefined): number {
  const unusual = template.constants.filter((option) => !EVERYDAY_OPTIONS.has(option));
  const variables = unusual.filter((option) => !option.startsWith("-")).length;
  const extra = 0.35 * Math.min(variables, 2) + 0.15 * Math.min(unusual.length - variables, 3) + (folder ? 0.1 : 0);
  return Math.min(1, base + extra);
}

/** The folder in which most of the actions ran. One outside the project is a fact about a machine, not the project. */
function usualFolder(actions: Action[]): string | undefined {
  const usual = commonest(actions, ({ step }) => step.folder);
  const folder = usual[0]?.step.folder;
  // An agent's shell stays where the last command left it. A step that often passed in the root needs no other folder.
  if (folder === undefined || usual.length < 0.75 * actions.length) return undefined;
  return /^[/~$]/.test(folder) || isTemporary(`${folder}/`) || (isOutsideProject(folder) && usual.length < 3)
    ? undefined
    : folder;
}

/** Nothing if none of the actions passed. Blanks must have their final names. */
export function procedureStep(actions: Action[], template: Template): ProcedureStep | undefined {
  const model = actions.find(({ command }) => command) ?? actions.at(-1);
  if (!model) return undefined;
  const { key, step, command } = model;
  const { label: order, specificity } = intentOf(model);
  const label = order === "" ? [] : [order];
  if (key.startsWith("file:"))
    return { kind: key.includes("<name>") ? "write" : "edit", key, text: pathOfKey(key), label, specificity };
  if (!command) return { kind: "mcp", key, text: step.text, label, specificity };
  // These find their repository from any folder in it.
  const folder = /^(?:git|jj|gh|glab) /.test(key) ? undefined : usualFolder(actions);
  const text = markSuggested(textOf(template), actions);
  return {
    kind: "shell",
    key,
    name: template.name,
    text,
    label,
    folder,
    specificity: specificityOf(specificity, template, folder),
  };
}
