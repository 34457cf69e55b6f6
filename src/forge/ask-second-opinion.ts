// Retiring a skill after a fresh agent has said whether to keep, fix or retire it.
import { write } from "../../vault-schema/change.ts";
import type { Skill } from "../../vault-schema/contents.ts";
import { verbatim } from "../../vault-schema/forge-record.ts";
import { paragraph, section, serialize } from "../../vault-schema/markdown.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { runAgent } from "../agents/runner/run.ts";
import { archiveSkill } from "../curator/changes/archive.ts";
import { freePlaces } from "../curator/places.ts";
import { type Decided, decide } from "../deciding/decide.ts";
import { readReport } from "../looking/report.ts";
import { findAmong } from "../lookup/find-lesson.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { type Opinion, opinionPrompt, readOpinion } from "./second-opinion.ts";

export interface Question {
  skill: Skill;
  /** All that the agent is sent. */
  prompt: string;
}

export async function planQuestion(vault: Vault, name: string): Promise<Question> {
  const contents = await readContents(vault);
  const skill = findAmong(name, contents.skills, "skill", contents);
  const [report] = (await readReport(vault, skill.path)).skills;
  return { skill, prompt: opinionPrompt(skill, report?.uses ?? []) };
}

export async function askOpinion({ skill, prompt }: Question, agent: Agent): Promise<Opinion> {
  const { text } = await runAgent(agent, { prompt });
  try {
    return readOpinion(agent.host, text);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`the agent's answer cannot be used, since ${error.message}; ${skill.name} is as it was`);
  }
}

export function retireWith(vault: Vault, { path }: Skill, { host, verdict, answer }: Opinion): Promise<Decided> {
  const asked = paragraph(`A fresh ${host} was asked whether to keep, fix or retire it, and said ${verdict}:`);
  const opinion = serialize(section("Second opinion", asked, verbatim(answer)));
  return decide(vault, "archive", (contents) => {
    const skill = findAmong(path, contents.skills, "skill", contents);
    return {
      lesson: skill,
      reason: `you archived it; a second opinion said ${verdict}`,
      changes: (grounds) =>
        archiveSkill(skill, "retired", grounds, freePlaces(contents)).map((change) =>
          change.kind === "write" ? write(change.path, `${change.content}\n${opinion}`) : change,
        ),
    };
  });
}
