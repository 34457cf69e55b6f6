import type { ResultEvent } from "../events.ts";

export type Result = Pick<ResultEvent, "status" | "exitCode" | "output">;

export const REFUSED: Result = { status: "refused", output: "" };
export const UNKNOWN: Result = { status: "unknown", output: "" };
export const VOID: Result = { status: "void", output: "" };
export const DONE: Result = { status: "ok", output: "" };

/** A negative code stands for a process that the host killed. */
export function exited(exitCode: number, output: string): Result {
  if (exitCode < 0) return UNKNOWN;
  return exitCode === 0 ? { status: "ok", output } : { status: "error", exitCode, output };
}
