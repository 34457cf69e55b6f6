import type { Paragraph, RootContent } from "mdast";
import { code, fence, heading, list, type Phrase, paragraph, section } from "../../../vault-schema/markdown.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { needsPowerShell, placeholdersIn } from "../../steps/index.ts";
import { codeSeries } from "../../text/series.ts";
import { plural } from "../../text/wording.ts";
import type { Pattern, ProcedureStep } from "../pattern.ts";
import { effectsInWords, ONCE_APPROVED, passesGuard, programsOf, serversOf } from "./effects.ts";
import { withCode } from "./inert.ts";
import { scriptOf } from "./script.ts";

const MAX_QUESTIONS = 3;

function argumentsIn(args: ProcedureStep["args"]): Phrase[] {
  if (!args) return [];
  const given = args.map(([name, value]) => `${name}: ${value || `<${name}>`}`);
  return given.length > 0 ? [", giving ", ...codeSeries(given)] : [", with no arguments"];
}

export function stepItem({ kind, text, label, folder, partial, args }: ProcedureStep): Paragraph {
  const taken = partial ? ` (${partial.taken} of ${partial.of} runs)` : "";
  const approval = kind === "shell" && passesGuard({ kind, text }) ? [`, ${ONCE_APPROVED}`] : [];
  const condition = [...approval, ...(partial?.condition ? [", ", ...partial.condition] : [])];
  if (kind === "edit") return paragraph(...label, " ", code(text), ...condition, `${taken}.`);
  if (kind === "mcp")
    return paragraph(
      ...(label.length > 0 ? [...label, " with"] : ["Call"]),
      " the MCP tool ",
      code(text),
      ...argumentsIn(args),
      ...condition,
      `${taken}.`,
    );
  const place =
    folder && !label.some((part) => typeof part !== "string" && "value" in part && part.value === `${folder}/`)
      ? [", in ", code(`${folder}/`)]
      : [];
  return label.length > 0
    ? paragraph(...label, ...place, ...condition, taken, ": ", code(text))
    : paragraph("Run ", code(text), ...place, ...condition, taken);
}

function procedure({ steps, statement, instructions = [], category }: Pattern): RootContent[] {
  const words = statement ? [paragraph(...withCode(statement))] : [];
  const items = [...instructions.map((words) => paragraph(...words)), ...steps.map(stepItem)];
  return category === "error-recovery"
    ? [list([...items, ...words], { ordered: true })]
    : [...words, list(items, { ordered: true })];
}

/** Variables that the commands read and do not set. */
function variablesOf(steps: ProcedureStep[]): string[] {
  const text = steps.map((step) => step.text.replace(/'[^']*'/g, "")).join("\n");
  const read = unique(text.match(/(?<=\$\{?(?:env:)?)[A-Z][A-Z\d_]+/g) ?? []);
  return read.filter(
    (name) =>
      !/^(?:HOME|PWD|PATH|USER\w*|TMPDIR|TEMP|\w*APPDATA)$/.test(name) &&
      !text.includes(`export ${name}=`) &&
      !text.includes(`$env:${name}=`),
  );
}

function prerequisites({ steps }: Pattern): Phrase[] {
  const [programs, servers, variables] = [programsOf(steps), serversOf(steps), variablesOf(steps)];
  const needs = [
    steps.some(({ kind, text }) => kind === "shell" && needsPowerShell(text))
      ? ["PowerShell to run the commands in"]
      : [],
    codeSeries(programs),
    servers.length > 0 ? [`the MCP ${plural(servers.length, "server")} `, ...codeSeries(servers)] : [],
    variables.length > 0 ? [...codeSeries(variables), " set"] : [],
  ].filter((need) => need.length > 0);
  if (needs.length === 0) return [];
  const missing = needs.length > 1 || programs.length + servers.length + variables.length > 1 ? "one" : "it";
  const place = steps.some(({ folder }) => folder) ? " unless a step names a folder" : "";
  const root = programs.length > 0 ? ` Run from the repository root${place}.` : "";
  return [
    "Needs ",
    ...needs.flatMap((need, index) => (index === 0 ? need : [", and ", ...need])),
    `. If ${missing} is missing, stop and say so.${root}`,
  ];
}

function scriptUsage(steps: ProcedureStep[]): Paragraph {
  const names = unique(steps.flatMap(({ text }) => placeholdersIn(text)));
  const given =
    names.length > 0
      ? [", with ", ...codeSeries(names), names.length > 1 ? " as its arguments" : " as its argument"]
      : [];
  return paragraph(
    "A script runs all the steps and stops at the first that fails. Start it from the repository root",
    ...given,
    ".",
  );
}

/** The title and every section before Evidence. */
export function bodyOf(pattern: Pattern): RootContent[] {
  const { title, trigger, sign, steps, pitfalls, verification = [], questions } = pattern;
  const script = scriptOf(pattern);
  const items = (lines: Phrase[][]): RootContent => list(lines.map((line) => paragraph(...line)));

  return [
    heading(1, ...withCode(title)),
    ...section("Effects", paragraph(...effectsInWords(steps))),
    ...(pattern.line ? section("Handbook line", paragraph(...pattern.line.words)) : []),
    ...section("When to use", paragraph("Use ", ...trigger, ".", ...(sign ? [" ", ...sign] : []))),
    ...section("Prerequisites", paragraph(...prerequisites(pattern))),
    ...section("Procedure", ...procedure(pattern)),
    ...section("Pitfalls", items(pitfalls)),
    ...section("Verification", paragraph(...verification)),
    ...section("Open questions", items(questions.slice(0, MAX_QUESTIONS))),
    ...(script ? section("Script", scriptUsage(steps), fence("sh", script)) : []),
  ];
}
