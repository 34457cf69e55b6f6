// All that the commands print goes through here, so text from a note or a transcript cannot steer the terminal.
import { createColors } from "picocolors";
import { stripControl } from "../redact/control.ts";

const hasColor = process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
const colors = createColors(hasColor);

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
/** Text, or text with a style. A plain string is never trusted to hold escapes of its own. */
export type Span = string | { text: string; style: Style };

export function styled(style: Style, text: string): Span {
  return { text, style };
}

/** Another text in the same style. */
export function restyled(span: Span | undefined, text: string): Span {
  return typeof span === "object" ? styled(span.style, text) : text;
}

export function textOf(span: Span): string {
  return stripControl(typeof span === "string" ? span : span.text);
}

export function paint(...spans: Span[]): string {
  return spans.map((span) => (typeof span === "string" ? textOf(span) : colors[span.style](textOf(span)))).join("");
}

export function print(...spans: Span[]): void {
  process.stdout.write(`${paint(...spans)}\n`);
}

/** A pipe has no edge. */
export function screenWidth(): number {
  return (process.stdout.isTTY && process.stdout.columns) || Number.POSITIVE_INFINITY;
}

/** Goes to standard error, so that `--json` stays clean. */
export function warn(message: string): void {
  process.stderr.write(`${stripControl(message)}\n`);
}

/** For what is said on the way to a result: with `--json`, standard output holds the result alone. */
export function narrator({ json }: { json?: boolean | undefined }): (message: string) => void {
  return json ? warn : print;
}

export function printJson(value: unknown): void {
  // JSON leaves these as they are, and some terminals obey them.
  const json = JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  process.stdout.write(`${json}\n`);
}
