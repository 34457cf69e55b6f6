// What a description lacks, as questions. A guess is offered only where one is safe whatever the task.
import { type Description, FAILURE } from "./description.ts";

export interface Gap {
  kind: "trigger" | "format" | "sources" | "failure" | "steps";
  question: string;
  guess?: string;
}

type Check = (text: string, description: Description) => Gap | undefined;

/** As a noun: "format the code" names no format. */
const NAMED_FORMAT =
  /\b(?:our|my|the|usual|standard|same|house|team's|a)(?: (?!(?:then|and|to|run)\b)[\w-]+){0,2} (?:format|template|layout|style|structure|convention|schema)\b/i;
const SHOWN =
  /```|~~~|\b(?:for example|e\.g\.|like this|such as|as follows)|\b(?:format|template|layout|style|structure|convention|schema)\b[^.\n]{0,20}(?:[:`"“]|\b(?:in|from|at) \S+[./]\w)/i;
const USES_SOURCES =
  /\b(?:research|look up|search (?:the web|online)|find (?:out|articles|papers|news)|fact-?check|sources\b|cite|citations?|statistics|competitors?)/i;
const SOURCE_STANDARD =
  /\b(?:official|primary|peer-reviewed|first-party|reputable|at least (?:two|three|\d)|only (?:use|from|trust|cite)|no older than|from the last|https?:)/i;

const CHECKS: Check[] = [
  (_, { trigger }) =>
    trigger ? undefined : { kind: "trigger", question: "Which request or situation should start this skill?" },
  (text, { trigger = "" }) => {
    // "When the schema changes" asks for nothing in that form.
    const named = NAMED_FORMAT.exec(text.replace(/\b(?:ask|say)/i.test(trigger) ? "" : trigger, ""))?.[0];
    if (!named || SHOWN.test(text)) return undefined;
    return { kind: "format", question: `What does "${named}" look like, in one example?` };
  },
  (text) => {
    if (!USES_SOURCES.test(text) || SOURCE_STANDARD.test(text)) return undefined;
    return { kind: "sources", question: "Which sources count?", guess: "primary ones only, each with its link" };
  },
  (text) => {
    if (FAILURE.test(text)) return undefined;
    return { kind: "failure", question: "What should happen when a step fails?", guess: "stop, and report the error" };
  },
  (_, { steps }) => {
    if (steps.length > 1) return undefined;
    const question =
      steps.length === 0 ? "What are the steps?" : "This is a single step. What comes before or after it?";
    return { kind: "steps", question };
  },
];

export function gapsIn(text: string, description: Description): Gap[] {
  return CHECKS.flatMap((check) => check(text, description) ?? []);
}
