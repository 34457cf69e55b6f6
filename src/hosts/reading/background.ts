// A command that goes on in the background tells its exit code and its output later, and often apart.
// `memory` holds `job ID`, the call that started it, and `exit ID` once it has ended.
import type { EventBase, Result } from "../events.ts";
import type { Reading } from "./reader.ts";
import { exited, UNKNOWN } from "./tools.ts";

/** What one notice, or one look at it, tells of a job. */
export interface JobReport {
  /** -1 if it was stopped. */
  exitCode?: number;
  output?: string;
}

/** Returns the result that its call has for now. */
export function startJob({ memory }: Reading, job: string, callId: string): Result {
  memory[`job ${job}`] = callId;
  delete memory[`exit ${job}`];
  return { ...UNKNOWN, isProvisional: true };
}

export function isJob({ memory }: Reading, job: string): boolean {
  return `job ${job}` in memory;
}

/** Output counts only once the job has ended. Until then, nothing says how it will. */
export function reportJob(reading: Reading, base: EventBase, job: string, { exitCode, output }: JobReport): void {
  const { memory, emit } = reading;
  const [callId, known] = [memory[`job ${job}`], memory[`exit ${job}`]];
  const code = known === undefined ? exitCode : Number(known);
  if (callId === undefined || code === undefined || (known !== undefined && output === undefined)) return;
  const result = exited(code, output ?? "");
  const isProvisional = output === undefined && result !== UNKNOWN;
  if (isProvisional) memory[`exit ${job}`] = String(code);
  else for (const key of ["job", "exit"]) delete memory[`${key} ${job}`];
  emit({ ...base, ...result, type: "result", callId, isProvisional, isCut: isProvisional });
}
