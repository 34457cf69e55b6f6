import type { Harm, RiskKind } from "../../tools/harms.ts";
import { anyOf, rowsOf } from "../../tools/index.ts";
import type { Action } from "../actions.ts";

const RISKS = rowsOf("risks");
const HARMLESS = anyOf(rowsOf("harmless"));

/** What the tables of tools know against a command. */
export function harmsByRule({ line, harmless }: Action, kind: RiskKind): Harm[] {
  if (harmless) return [];
  return RISKS.filter(([harm, ...lines]) => harm.kind === kind && lines.some((one) => one.test(line))).map(
    ([harm]) => harm,
  );
}

export function isHarmlessByRule({ line }: Action): boolean {
  return HARMLESS.test(line);
}
