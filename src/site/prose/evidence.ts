// A draft's Evidence section as the parts of its confidence, and a grid of runs against steps.
import { readConfidenceSum } from "../../../vault-schema/evidence.ts";
import type { Comparison } from "../../curator/divergence.ts";
import { type Instruction, stepsOf } from "../../procedure/index.ts";
import { dateText } from "../../text/dates.ts";
import { stepAnchor } from "../addresses.ts";
import type { Evidence, Mark } from "../page.ts";
import type { Prose } from "./tree.ts";

/** A column's heading: the start of the step's command or path, or else of its words. */
function shortLabel(step: Instruction): string {
  const words = (stepsOf(step)[0]?.text ?? step.code.at(-1)?.text ?? step.prose).trim().split(/\s+/);
  const named = words.filter((word) => !word.includes("="));
  const end = named.findIndex((word, index) => index > 2 || (index > 0 && !/^\w[\w:-]*$/.test(word)));
  return named
    .slice(0, end < 0 ? undefined : end)
    .join(" ")
    .replace(/^\S*\/(?=[^/\s])/, "")
    .slice(0, 28);
}

/** The sums are drawn as bars, so they are taken out of the text. */
export function takeParts(prose: Prose[]): Pick<Evidence, "parts" | "deducted" | "summary"> {
  const [first, ...rest] = prose;
  const [lead, ...more] = typeof first === "object" && "tag" in first ? first.children : [];
  const sum = typeof lead === "string" && readConfidenceSum(lead);
  if (!sum) return { parts: [], deducted: 0, summary: prose };
  const { sentence, parts, deducted } = sum;
  return { parts, deducted, summary: [{ tag: "p", children: [lead.replace(sentence, ""), ...more] }, ...rest] };
}

function markOf(run: Comparison["runs"][number], step: number, addresses: Map<string, string>): Mark {
  const taken = run.taken.find((one) => one.step === step);
  if (!taken) return { state: run.skipped.includes(step) ? "skipped" : "unknown" };
  const { place } = taken;
  const link = place && { address: addresses.get(place.path), anchor: stepAnchor(place.position) };
  return { state: run.outOfOrder.includes(step) ? "outOfOrder" : "taken", ...link };
}

/** `started` holds each run's time, and `addresses` the entries that have a page. */
export function gridOf(
  { steps, proven, runs }: Comparison,
  started: (string | undefined)[],
  addresses: Map<string, string>,
): Pick<Evidence, "steps" | "runs"> {
  const columns = proven.length > 0 ? steps : [];
  return {
    steps: columns.map((step, index) => ({
      short: shortLabel(step),
      full: step.markdown.split("\n")[0] ?? "",
      isProven: proven.includes(index + 1),
    })),
    runs: runs.map((run, index) => {
      const [, day = "", text = run.label] = /^(\d{4}-\d\d-\d\d) (.+)/.exec(run.label) ?? [];
      const marks = columns.map((_, column) => markOf(run, column + 1, addresses));
      // A label has its day in UTC, and an entry's page in local time.
      const time = started[index] ?? (day && `${day}T12:00`);
      return { day: time && dateText(time), text, address: addresses.get(run.path), marks };
    }),
  };
}
