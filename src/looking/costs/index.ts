import { uniqBy } from "es-toolkit/array";
import { compareText, unique } from "../../../vault-schema/tally.ts";
import type { Plan } from "../../curating/curate.ts";
import { deriveFromShards, listShards } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { answersIn, wentLive } from "./answers.ts";
import type { Costs } from "./costs.ts";
import { failureOf, findRecurrences, tollOf } from "./failures.ts";
import { readHabits } from "./habits.ts";
import { setbacksIn } from "./setbacks.ts";
import { weeksOf } from "./weeks.ts";

/** What keeps costing the person, in all projects. Changes nothing. */
export async function readCosts(vault: Vault, plan: Plan): Promise<Costs> {
  const shards = listShards(vault);
  const months = await deriveFromShards(vault, "setbacks", setbacksIn, shards);
  const starts = months.flatMap((month) => month.sessions).sort((a, b) => compareText(a.started, b.started));
  // A session may span two months or two projects.
  const sessions = uniqBy(starts, ({ session }) => session);
  const answers = answersIn(plan);
  const recurrences = findRecurrences(
    months.flatMap(({ setbacks }) => setbacks),
    answers,
  );
  return {
    sessions: sessions.length,
    projects: unique(shards.map(({ project }) => project)),
    from: sessions[0]?.started ?? null,
    to: sessions.at(-1)?.started ?? null,
    total: tollOf(recurrences.flatMap(({ setbacks }) => setbacks)),
    failures: recurrences.map(failureOf).sort((a, b) => b.sessions - a.sessions || b.calls - a.calls),
    ...(await readHabits(vault, answers)),
    weeks: weeksOf(sessions, recurrences),
    wentLive: wentLive(answers),
  };
}
