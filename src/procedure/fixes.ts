// The errors that a draft or skill knows, each with its cure.
import type { Passage } from "../../vault-schema/passages.ts";
import { looksLikeCommand } from "../steps/index.ts";
import { commandsOf, type Instruction, instructionOf } from "./instruction.ts";
import type { Failure } from "./match-error.ts";
import type { Trigger } from "./trigger.ts";

export interface KnownFix extends Failure {
  cure: Instruction[];
  isMined: boolean;
  /** Absent for a recovery's own fix. */
  pitfall?: Passage;
}

/** How mining ends a pitfall. */
const TRACK_RECORD = /\(fixed it \d+ of \d+ times\)\.$/;

export function recoveryFixes({ errors, commands }: Trigger, cure: Instruction[], isMined: boolean): KnownFix[] {
  return cure.length > 0 ? errors.map((error) => ({ error, commands, cure, isMined })) : [];
}

/** A pitfall reads "`error`: fix", or "`error` from `command`: fix". */
export function pitfallFixes(pitfalls: Passage[], procedure: Instruction[]): KnownFix[] {
  return pitfalls.flatMap((pitfall) => {
    const [, head = "", , markdown] = /^((`+).+?\2): (.+)$/s.exec(pitfall.markdown) ?? [];
    const [error, ...rest] = pitfall.code;
    const isMined = TRACK_RECORD.test(pitfall.markdown.trim());
    // Mining always begins with the error, however much that reads like a command.
    if (!error || !markdown || (!isMined && looksLikeCommand(error.text))) return [];
    const code = rest.filter(({ text }) => markdown.includes(text));
    const cure = instructionOf({ ...pitfall, markdown, code, prose: pitfall.prose.replace(/^[^:]*: /, "") });
    const named = rest.map(({ text }) => text).filter((text) => head.includes(`\`${text}\``) && looksLikeCommand(text));
    // A mined pitfall that names no command was met in its workflow's steps.
    const commands = named.length === 0 && isMined ? commandsOf(procedure) : named;
    return { error: error.text, commands, cure: [cure], isMined, pitfall };
  });
}

export function isMinedPitfall({ isMined, pitfall }: KnownFix): boolean {
  return isMined && pitfall !== undefined;
}
