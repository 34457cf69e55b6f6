// Names the skills that a prompt is about, since a host may list them without descriptions and lists no cold one.
import { appliesTo } from "../../vault-schema/contents.ts";
import { claim, isClaimed } from "../agents/claims.ts";
import { typedText } from "../capture/words/wrappers.ts";
import { matching } from "../guards/reminders/match.ts";
import type { Call } from "./call.ts";
import { isOn } from "./guard-switch.ts";
import { projectOf } from "./project.ts";
import type { Reply } from "./reply.ts";
import { currentTopics, type SkillTopic } from "./skill-topics.ts";

const SHORTEST_PROMPT = 60;
const PAUSE_MS = 20 * 60 * 1000;

function lineFor({ name, summary, coldPath }: SkillTopic): string {
  return `- ${name}: ${summary}${coldPath ? ` (Not in your list of skills: read ${coldPath})` : ""}`;
}

export async function remindOfSkills(call: Call): Promise<Reply | undefined> {
  const { vault, session, text } = call;
  const prompt = typedText(text("prompt") ?? "", false) ?? "";
  const key = `skill reminder ${session}`;
  if (prompt.length < SHORTEST_PROMPT || text("agent_id") || isClaimed(vault, key)) return undefined;
  if (!(await isOn(vault, "reminders"))) return undefined;
  const skills = currentTopics(vault) ?? (await (await import("./skill-topics.lazy.ts")).writeTopics(vault));
  const project = skills.some(({ projects }) => projects.length > 0) ? await projectOf(call) : undefined;
  const found = matching(
    skills.filter((skill) => appliesTo(skill, project)),
    prompt,
  );
  if (found.length === 0 || !claim(vault, key, PAUSE_MS)) return undefined;
  return {
    context: ["Wellworn: these skills may fit this request. Load one only if it does.", ...found.map(lineFor)].join(
      "\n",
    ),
  };
}
