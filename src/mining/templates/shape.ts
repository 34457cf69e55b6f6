// The form of a command without its values. The template of a step is always one form that really ran and passed.
import { bestBy, groupBy, sum, unique } from "../../../vault-schema/tally.ts";
import type { Command, Word } from "../../steps/command.ts";
import { isTemporary, looksLikePath } from "../../steps/files.ts";

/** A word split into what stays and what may vary: `--env=` and `staging`. */
export interface Cell {
  role: Word["role"];
  stem: string;
  /** As typed. Empty for a word that is all stem. */
  raw: string;
  value: string;
  /** It stands for several words, such as a list of files. */
  many?: true;
}

export function isEverything(value: string): boolean {
  return /^(?:\.|\.\/|\.\/\.\.\.|\/\/\.\.\.|all)$/.test(value);
}

function cellOf({ raw, value, role }: Word): Cell {
  if (role === "operand") return { role, stem: "", raw, value };
  if (role === "fixed")
    return {
      role,
      stem: raw.replace(/\S+/g, (word) => (isTemporary(word) ? "<temp-file>" : word)),
      raw: "",
      value: "",
    };
  const stem = role === "flag" || role === "variable" ? /^[^=]+=(?=.)/.exec(raw)?.[0] : undefined;
  if (stem === undefined) return { role, stem: raw, raw: "", value: "" };
  return { role, stem, raw: raw.slice(stem.length), value: value.slice(stem.length) };
}

export function cellsOf({ words, key, classification }: Command): Cell[] {
  const stages = /^git (?:add|rm|restore)$/.test(key);
  const cells: Cell[] = [];
  // This option only trims the output for one occasion, as a pipe into `tail` does.
  const filter = /^(?:gh|glab) /.test(key) ? words.findIndex(({ raw }) => raw === "--jq" || raw === "-q") : -1;
  for (const cell of (filter < 0 ? words : words.toSpliced(filter, 2)).map(cellOf)) {
    const last = cells.at(-1);
    const listed =
      stages || (classification.check && looksLikePath(cell.value) && looksLikePath(last?.value.split(" ")[0] ?? ""));
    const option = cells.at(-2);
    const followsValue =
      !stages &&
      option?.role === "flag" &&
      option.raw === "" &&
      /^(?:-[ocfC]|--(?:out|config|report)[\w-]*)$/.test(option.stem);
    if (listed && !followsValue && cell.role === "operand" && last?.role === "operand") {
      cells[cells.length - 1] = {
        ...last,
        raw: `${last.raw} ${cell.raw}`,
        value: `${last.value} ${cell.value}`,
        many: true,
      };
    } else cells.push(cell);
  }
  return cells;
}

export interface Sample {
  cells: Cell[];
  weight: number;
  /** A check of one file or package, where another run may have checked them all. */
  isNarrow: boolean;
}

function shapeOf({ cells }: Sample): string {
  return cells.map(({ stem, raw }) => (raw === "" ? stem : `${stem}_`)).join(" ");
}

function optionsOf({ cells }: Sample): string[] {
  return unique(cells.filter(({ role }) => role !== "name" && role !== "operand").map(({ stem }) => stem));
}

export function weightOf(samples: { weight: number }[]): number {
  return sum(samples.map(({ weight }) => weight));
}

/** The samples of the most typical form: a frequent one, with the options that most samples have and no others. */
export function typicalSamples<Each extends Sample>(samples: Each[]): Each[] {
  const total = weightOf(samples);
  const shares = new Map<string, number>();
  for (const sample of samples) {
    for (const option of optionsOf(sample)) shares.set(option, (shares.get(option) ?? 0) + sample.weight / total);
  }
  const typicality = (group: Each[]): number => {
    const options = group[0] ? optionsOf(group[0]) : [];
    const breadth = group.length > 1 && group.some(({ isNarrow }) => !isNarrow) ? 0.4 : 0;
    return breadth + weightOf(group) / total + sum(options.map((option) => (shares.get(option) ?? 0) - 0.5));
  };
  return bestBy(groupBy(samples, shapeOf).values(), typicality) ?? [];
}
