// Whether what a skill names still resolves. The looking is done by what is passed in.
import { posix } from "node:path";
import type { Lesson } from "../../../vault-schema/contents.ts";
import { withRole } from "../../../vault-schema/passages.ts";
import type { Presence, ProjectNeed } from "../../agents/surroundings/presence.ts";
import { analysed } from "../../curator/analysis.ts";
import { taskFileOf } from "../../steps/task-files.ts";
import { type Need, needsOf } from "./needs.ts";

export interface Surroundings {
  /** One for each checkout of the skill's projects that is on this machine. */
  checkouts: ((need: ProjectNeed) => Presence)[];
  hasProgram: (name: string) => Presence;
  hasServer: (name: string) => Presence;
  hasFile: (path: string) => boolean;
}

export interface Freshness {
  state: "ok" | "stale" | "unknown";
  /** What is missing, or why it cannot be told. */
  reasons: string[];
  /** Only if it is stale. */
  missing?: Need[];
}

/** Such as "the program `jq`". */
export function nameOfNeed(need: Need): string {
  if (need.kind === "file") return `the file \`${need.name.replace(/^\.\//, "")}\``;
  if (!("folders" in need)) return `the ${need.kind === "server" ? "MCP server" : "program"} \`${need.name}\``;
  if (need.kind !== "task") return `the ${need.kind} \`${posix.join(need.folders[0] ?? "", need.name)}\``;
  const what = taskFileOf(need.runner)?.format === "scripts" ? "package script" : `${need.runner} task`;
  return `the ${what} \`${need.name}\``;
}

function describe(need: Need): string {
  if (need.kind === "file") return `its file \`${need.name}\` is gone`;
  if (need.kind === "program") return `${nameOfNeed(need)} is not installed`;
  if (need.kind === "server") return `${nameOfNeed(need)} is set up in no agent`;
  const folder = need.kind === "task" && need.folders[0];
  return `${nameOfNeed(need)} is gone${folder ? ` from \`${folder}/\`` : ""}`;
}

/** Checkouts may be on other branches, so it is missing only if it is missing from them all. */
function presenceOf(need: Need, around: Surroundings): Presence {
  if (need.kind === "file") return around.hasFile(need.name);
  if (need.kind === "program") return around.hasProgram(need.name);
  if (!("folders" in need)) return around.hasServer(need.name);
  if (around.hasFile(need.name) && need.kind !== "task") return undefined;
  const answers = around.checkouts.map((has) => has(need));
  return answers.includes(true) || (answers.length > 0 && !answers.includes(undefined) ? false : undefined);
}

export function freshnessOf(
  lesson: Pick<Lesson, "passages" | "requires" | "projects">,
  around: Surroundings,
): Freshness {
  const isAway = lesson.projects.length > 0 && around.checkouts.length === 0;
  const named = analysed(lesson, `needs ${lesson.requires}`, () => needsOf(lesson));
  const needs = named.filter(({ kind }) => !isAway || kind === "file");
  const found = needs.map((need) => ({ need, presence: presenceOf(need, around) }));
  const local = found.filter(({ need, presence }) => "folders" in need && presence !== undefined);
  // A skill that names no project, or has no procedure, may be a general manual whose paths are only illustrations.
  const fitsProject =
    (lesson.projects.length > 0 && withRole(lesson, "procedure").length > 0) ||
    local.filter(({ presence }) => presence).length > local.length / 2;
  const missing = found.flatMap(({ need, presence }) =>
    presence === false && (fitsProject || !("folders" in need)) ? need : [],
  );
  if (missing.length > 0) return { state: "stale", reasons: [...new Set(missing.map(describe))], missing };
  if (!isAway) return { state: "ok", reasons: [] };
  return {
    state: "unknown",
    reasons: [`${lesson.projects.join(", ")} ${lesson.projects.length > 1 ? "are" : "is"} not on this machine`],
  };
}
