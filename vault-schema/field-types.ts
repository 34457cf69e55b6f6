// Field values as people type them. The JSON Schemas show the clean form; the lenient one is accepted as well.
import * as z from "zod";
import { timestamp } from "./time.ts";

function lenient<T extends z.ZodType>(clean: (text: string) => unknown, schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => (typeof value === "string" ? clean(value.trim()) : value), schema);
}

function toNumber(text: string): unknown {
  return /^\+?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function text(): z.ZodString {
  return z.string({ error: (issue) => (issue.input === undefined ? "is missing" : "should be text") }).trim();
}

export function count(): z.ZodPreprocess<z.ZodInt> {
  const error = "should be a whole number";
  return lenient(toNumber, z.int({ error }).min(0, { error }));
}

export function percent(): z.ZodPreprocess<z.ZodNumber> {
  const error = "should be a number from 0 to 100";
  const schema = z.number({ error }).min(0, { error }).max(100, { error });
  return lenient(
    (value) => toNumber(value.replace(/\s*(%|\/\s*100)$/, "")),
    schema.refine((value) => value === 0 || value >= 1, { error: "looks like a fraction; write it from 0 to 100" }),
  );
}

export function flag(): z.ZodPreprocess<z.ZodBoolean> {
  const words: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };
  return lenient((value) => words[value.toLowerCase()] ?? value, z.boolean({ error: "should be true or false" }));
}

export function oneOf<const T extends readonly [string, ...string[]]>(
  values: T,
): z.ZodPreprocess<z.ZodEnum<{ [Value in T[number]]: Value }>> {
  const bare = (value: string): string => keyword(value.replace(/^[“‘](.*)[”’]$|(?<=\w)[.!]$/, "$1"));
  return lenient(bare, z.enum(values, { error: `should be one of ${values.join(", ")}` }));
}

/** `Error Recovery` and `error_recovery` are `error-recovery`. */
export function keyword(value: string): string {
  return value
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
}

/** A list, a single value, or values between commas. */
export function strings(separator: RegExp | string = ","): z.ZodPreprocess<z.ZodArray<z.ZodString>> {
  return lenient(
    (value) => value.split(separator).flatMap((item) => item.trim() || []),
    z.array(text(), { error: "should be a list" }),
  );
}

const YEAR_FIRST =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/i;

function toInstant(value: string): string {
  const [, year, month = "", day = "", time = "00:00", zone = "Z"] = YEAR_FIRST.exec(value) ?? [];
  // Only dates that cannot be read two ways: the year first, or the month in words.
  const spelled = /[a-z]{3}.*\b\d{4}\b/i.test(value) ? `${value} UTC` : "";
  const date = new Date(year ? `${year}/${month}/${day} ${time} ${zone}` : spelled);
  return Number.isNaN(date.getTime()) ? value : timestamp(date.getTime());
}

export function instant(): z.ZodPreprocess<z.ZodISODateTime> {
  return lenient(toInstant, z.iso.datetime({ error: "should be a date with the year first, such as 2027-01-31" }));
}

/** The first fault of a failed parse: the top-level field, and a sentence about it. */
export function describeFault(error: z.ZodError, data: unknown): { path: string[]; reason: string } {
  const [issue] = error.issues;
  const path = (issue?.path ?? []).map(String);
  if (issue?.code === "unrecognized_keys") {
    path.push(...issue.keys.slice(0, 1));
    return { path, reason: `\`${path.join(".")}\` is not a known setting` };
  }
  const found = path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], data);
  const shown = typeof found === "string" ? ` (found ${JSON.stringify(found.slice(0, 60))})` : "";
  return { path, reason: `\`${path.join(".")}\` ${issue?.message}${shown}` };
}
