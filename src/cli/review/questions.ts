import type { Key } from "node:readline";
import { isCancel, text } from "@clack/prompts";
import type { Draft } from "../../../vault-schema/contents.ts";
import { readQuestions } from "../../curator/changes/answers.ts";
import { print, styled, textOf } from "../terminal.ts";

const MOST_QUESTIONS = 3;

export interface Answers {
  /** By the question's place. */
  answers: (string | undefined)[];
  isQuit: boolean;
}

/** Escape and Ctrl-C both cancel a prompt, and only the second means to leave. */
export async function askText(message: string, placeholder = ""): Promise<string | { isQuit: boolean }> {
  let isQuit = false;
  const watch = (_typed: unknown, { ctrl, name }: Key): void => {
    isQuit ||= ctrl === true && name === "c";
  };
  process.stdin.on("keypress", watch);
  const typed = await text({
    message: textOf(message),
    placeholder: textOf(placeholder),
    defaultValue: textOf(placeholder),
  });
  process.stdin.off("keypress", watch);
  return isCancel(typed) ? { isQuit } : typed.trim();
}

export async function askQuestions(draft: Draft, showEvidence: () => void): Promise<Answers> {
  const open = [...readQuestions(draft).entries()].filter(([, { answer }]) => !answer).slice(0, MOST_QUESTIONS);
  const answers: Answers["answers"] = [];
  if (open.length > 0)
    print(styled("dim", "\nEnter takes the guess · - leaves it open · ? shows the evidence · Esc skips them all"));
  for (const [index, { question, guess, grounds }] of open) {
    const ask = (): ReturnType<typeof askText> => askText(grounds ? `${question} (${grounds})` : question, guess);
    let typed = await ask();
    for (; typed === "?"; typed = await ask()) showEvidence();
    if (typeof typed !== "string") return { answers, ...typed };
    if (typed !== "" && typed !== "-") answers[index] = typed;
  }
  return { answers, isQuit: false };
}
