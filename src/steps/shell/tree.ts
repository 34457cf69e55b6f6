// What the reader of each shell's language produces: its syntax, reduced to what decides where and whether a command runs.
import type { ShellWord } from "./simple-command.ts";

export type ShellNode = CallNode | GroupNode | ChainNode | PipeNode;

export interface Redirections {
  writes: string[];
  reads: ShellWord[];
  input?: string;
}

export interface CallNode extends Redirections {
  type: "call";
  env: ShellWord[];
  words: ShellWord[];
  substitutions: ShellNode[];
  /** Its variable holds for the commands after it. Windows' shells have no other way to give a command one. */
  exports?: true;
}

export interface GroupNode {
  type: "group";
  role: "list" | "subshell" | "background" | "loop" | "condition" | "branch" | "function" | "substitution";
  children: ShellNode[];
  writes?: string[];
}

export interface ChainNode {
  type: "chain";
  children: ShellNode[];
  operators: readonly ("&&" | "||")[];
}

export interface PipeNode {
  type: "pipe";
  children: ShellNode[];
  negated: boolean;
}

export interface Syntax {
  tree: ShellNode;
  parsed: boolean;
}

export function group(role: GroupNode["role"], children: ShellNode[], writes?: string[]): GroupNode {
  return { type: "group", role, children, writes };
}

export function call(parts: Partial<CallNode>): CallNode {
  return { type: "call", env: [], words: [], substitutions: [], writes: [], reads: [], ...parts };
}

export function pipe(stages: [ShellNode, ...ShellNode[]]): ShellNode {
  return stages.length > 1 ? { type: "pipe", children: stages, negated: false } : stages[0];
}
