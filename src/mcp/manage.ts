// The actions of `skill_manage`, and what the agent is told after each.
import { type Draft, isRetirement } from "../../vault-schema/contents.ts";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { scopeFor } from "../authoring/add-draft.ts";
import { patchSkillFile, removeSkillFile, writeSkillFile } from "../authoring/manage-files.ts";
import { createSkill, deleteSkill, editSkill, patchSkill } from "../authoring/manage-skill.ts";
import { describeRisk, risksOf } from "../curator/risks.ts";
import { cleaned, countRedactions } from "../redact/agent-text.ts";
import type { Vault } from "../vault/vault.ts";
import type { ManageInput } from "./manage-input.ts";

type Text = "content" | "old_string" | "new_string" | "file_path" | "file_content";

function need(input: ManageInput, key: Text): string {
  const value = input[key];
  if (value === undefined) throw new UserError(`${input.action} needs ${key}`);
  return value;
}

/** Each returns the draft that now waits, or that it archived. */
const ACTIONS: Record<ManageInput["action"], (vault: Vault, input: ManageInput) => Promise<Draft>> = {
  create: async (vault, input) =>
    createSkill(vault, input, need(input, "content"), await scopeFor(vault, input, process.cwd())),
  edit: (vault, input) => editSkill(vault, input, need(input, "content")),
  patch(vault, input) {
    const { file_path: file = SKILL_FILE } = input;
    const patch = { old: need(input, "old_string"), replacement: need(input, "new_string") };
    return file === SKILL_FILE ? patchSkill(vault, input, patch) : patchSkillFile(vault, input, file, patch);
  },
  delete: deleteSkill,
  write_file: (vault, input) =>
    writeSkillFile(vault, input, need(input, "file_path"), input.content ?? need(input, "file_content")),
  remove_file: (vault, input) => removeSkillFile(vault, input, need(input, "file_path")),
};

function outcome(draft: Draft): string {
  const { name, revises, projects } = draft;
  const live = revises ? ` The live skill ${revises} is unchanged.` : "";
  if (draft.archived) return `Archived the draft ${name}. The person can restore it.${live}`;
  if (isRetirement(draft))
    return `${revises} stays live until the person promotes the draft ${name}, which archives it.`;
  return `Saved as the draft ${name}, for ${projects.join(", ") || "every project"}. It waits for the person.${live}`;
}

export async function manage(vault: Vault, input: ManageInput): Promise<string> {
  const draft = await ACTIONS[input.action](vault, input);
  if (input.action === "delete") return outcome(draft);
  const sent = [input.content, input.new_string, input.file_content].join("\n");
  const redacted = countRedactions(cleaned(sent)) > countRedactions(sent);
  return [
    outcome(draft),
    ...(redacted ? ["A secret or private address in your text was redacted; use a placeholder or a variable."] : []),
    ...risksOf(draft).map((risk) => `The person will be warned: ${describeRisk(risk)}`),
  ].join("\n");
}
