import { posix } from "node:path";
import { commonest, unique } from "../../../vault-schema/tally.ts";
import { isFileKey, isOutsideProject, isTemporary, pathOfKey } from "../../steps/files.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { names } from "../../text/word-list.ts";
import type { Intent } from "../../tools/intents.ts";
import type { ProcedureStep } from "../pattern.ts";
import type { Action } from "../timeline.ts";
import { nameByShape } from "./blank-names.ts";
import { markSuggested } from "./suggested.ts";
import { type Template, textOf } from "./template.ts";

/** Options that any agent adds by itself. They say nothing about a project. */
const EVERYDAY_OPTIONS =
  names(`-- -a -A -b -d -D -f -l -m -n -p -q -r -s -u -v -vv -w -x -y -k -B -e -t -run -race -count --all
  --check --fix --write --quiet --silent --verbose --noEmit --run --force --title --body --notes --message --json --jq
  --limit --stat --name-only --tb --no-edit --oneline --release --all-targets --workspace --filter --no-header
  --base --head --fill --tests -Dtest -pl -am --no-daemon -j --test-dir --build --output-on-failure -R -S --no-restore --no-build -DskipTests --no-coverage -9 -rf -H -X -o -i -I -L -sS -sI -sf -sL -fsS -fsSL`);

export function isEverydayOption(option: string): boolean {
  return EVERYDAY_OPTIONS.has(option);
}

function specificityOf({ specificity, check }: Intent, template: Template, folder: string | undefined): number {
  const unusual = template.settings.map(({ stem }) => stem).filter((option) => !isEverydayOption(option));
  const variables = unusual.filter((option) => !option.startsWith("-")).length;
  const options = Math.min(unusual.length - variables, 3);
  // Agents know the options of the standard checks well. It takes several to make a command that none would guess.
  const ofOptions = (check && options < 3 ? 0.05 : 0.15) * options;
  return Math.min(1, specificity + 0.35 * Math.min(variables, 2) + ofOptions + (folder && !check ? 0.1 : 0));
}

/** Where the actions ran. A folder outside the project is a fact about a machine, and not about the project. */
function usualFolder(actions: Action[]): string | undefined {
  const folders = actions.flatMap(({ step: { folder } }) =>
    folder === undefined || /^[/~$]/.test(folder) || isTemporary(`${folder}/`) ? [] : [folder],
  );
  // An agent's shell stays where the last command left it. A step that often passed in the root needs no other folder.
  const least = 0.75 * actions.length;
  const usual = commonest(folders, String);
  const environments = unique(
    folders.flatMap((folder) => (nameByShape([posix.basename(folder)]) === "environment" ? [folder] : [])),
  );
  if (usual.length >= least && environments.length < 2)
    return usual.length >= 3 || !isOutsideProject(usual[0] ?? "") ? usual[0] : undefined;
  const siblings = commonest(
    folders.filter((folder) => !isOutsideProject(folder)),
    posix.dirname,
  );
  if (siblings.length < least) return undefined;
  return posix.join(
    posix.dirname(siblings[0] ?? ""),
    `<${nameByShape(siblings.map((folder) => posix.basename(folder))) ?? "folder"}>`,
  );
}

/** Nothing if none of the actions passed. Blanks must have their final names. */
export function procedureStep(actions: Action[], template: Template): ProcedureStep | undefined {
  const model = actions.find(({ command }) => command) ?? actions.at(-1);
  if (!model) return undefined;
  const { key, step, command } = model;
  const intent = intentOf(model);
  const { label: order, specificity } = intent;
  const label = order === "" ? [] : [order];
  if (isFileKey(key))
    return { kind: key.includes("<name>") ? "write" : "edit", key, text: pathOfKey(key), label, specificity };
  if (!command) return { kind: "mcp", key, text: step.text, label, specificity };
  // These find their repository from any folder in it.
  const folder = actsOnRepository(key) ? undefined : usualFolder(actions);
  const text = markSuggested(textOf(template), actions);
  return {
    kind: "shell",
    key,
    name: template.name,
    text,
    label,
    folder,
    specificity: specificityOf(intent, template, folder),
  };
}
