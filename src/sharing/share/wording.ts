// A proposal's title and text. They are made from the skill as it leaves, so they hold nothing that it does not.
import type { Skill } from "../../../vault-schema/contents.ts";
import { fence, list, paragraph, section, serialize } from "../../../vault-schema/markdown.ts";
import { describeEffects } from "../../curator/effects.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { withCodeSpans } from "../../text/series.ts";
import { markOf } from "./precedents.ts";

export function wordingOf(skill: Skill, isUpdate: boolean): { title: string; body: string } {
  const risks = risksOf(skill).map((risk) => paragraph(...withCodeSpans(describeRisk(risk))));
  const body = serialize([
    // As code, a description mentions nobody and closes no issue.
    fence("text", skill.description),
    ...section("Effects", paragraph(...withCodeSpans(describeEffects(skill, false)))),
    ...section("Risks", list(risks)),
  ]);
  return { title: `${isUpdate ? "Update" : "Add"} the skill ${skill.name}`, body: `${body}\n${markOf(skill)}\n` };
}
