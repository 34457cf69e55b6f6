import { isCancel, multiselect, select } from "@clack/prompts";
import type { Settings } from "../../../vault-schema/settings.ts";
import { historyProjects } from "../../setup/history-projects.ts";
import type { Starter } from "../../setup/starters.ts";
import { counted } from "../../text/wording.ts";
import { textOf } from "../terminal.ts";
import { purposeOf } from "../views/starters.ts";

/** Settings to change, as `wellworn config` takes them. */
export type Answers = Record<string, string>;

export async function askExclusions({ exclude }: Settings): Promise<Answers | undefined> {
  const projects = historyProjects().filter(({ name }) => !exclude.projects.includes(name));
  if (projects.length === 0) return {};
  const chosen = await multiselect({
    message: "Which projects should never be read? Space marks one; Enter goes on.",
    options: projects.map(({ name, folder, transcripts }) => ({
      value: name,
      label: textOf(`${name}  ${folder}, ${counted(transcripts, "transcript")}`),
    })),
    required: false,
    maxItems: 12,
  });
  if (isCancel(chosen)) return undefined;
  // A comma would part the list, and names are compared by their words.
  const names = [...exclude.projects, ...chosen].map((name) => name.replace(/[,{}[\]]/g, " "));
  return chosen.length > 0 ? { "exclude.projects": names.join(",") } : {};
}

async function askPromotion({ promotion }: Settings): Promise<Answers | undefined> {
  const chosen = await select({
    message: "When a draft is well proven and nothing in it is risky:",
    options: [
      { value: "auto", label: "Promote it, and tell me how to undo that" },
      { value: "ask", label: "Let it wait until I promote it" },
    ],
    initialValue: promotion,
  });
  if (isCancel(chosen)) return undefined;
  return chosen === promotion ? {} : { promotion: chosen };
}

/** Nothing if the person cancels. */
export async function askSettings(
  settings: Settings,
  { isForUser }: { isForUser: boolean },
): Promise<Answers | undefined> {
  const answers: Answers = {};
  for (const ask of [...(isForUser ? [askExclusions] : []), askPromotion]) {
    const answer = await ask(settings);
    if (!answer) return undefined;
    Object.assign(answers, answer);
  }
  return answers;
}

/** None is marked at first. Nothing if the person cancels. */
export async function askStarters(starters: Starter[]): Promise<Starter[] | undefined> {
  const offered = starters.filter(({ state }) => state === "new");
  if (offered.length === 0) return [];
  const chosen = await multiselect({
    message: "Add any starter skills? Space marks one; Enter goes on.",
    options: offered.map((starter) => ({ value: starter, label: purposeOf(starter), hint: starter.name })),
    required: false,
  });
  return isCancel(chosen) ? undefined : chosen;
}
