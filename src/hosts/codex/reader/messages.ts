// What the person and the agent said.
import { shortHash } from "../../../../vault-schema/short-hash.ts";
import { DONE, exited } from "../../reading/tools.ts";
import { type Payload, textsOf } from "./format.ts";
import { emitCall, emitImages, emitResult, emitShown, eventBase, type Rollout } from "./rollout.ts";
import { sessionShell } from "./tools.ts";

/** What the editor puts before this heading is no part of a prompt's id. Other headings go later, with all wrappers. */
const REQUEST_HEADING = /^## My request for Codex:/m;
const SKILL = /^<skill>\s*<name>([^<]+)<\/name>/;
const TYPED_COMMAND = /^<user_shell_command>\s*<command>(.*?)<\/command>\s*<result>\s*Exit code: (-?\d+)\n.*\n/s;
const SHELL = /^\s*<environment_context>.*?<shell>(?:[^<]*[\\/])?([\w.-]{1,20})<\/shell>/s;
const AGENT_MESSAGE = /^\s*<(?:subagent_notification|user_action)\b/;
const BETWEEN_AGENTS = '{"author":';
const INSTRUCTIONS = /^\s*(?:<\w|# AGENTS\.md)/;
const NEW_TASK = /^Message Type: NEW_TASK\n(?:.*\n){0,4}?Payload:\n/;

function textOf({ message, content }: Payload): string {
  return message ?? textsOf(content).join("\n");
}

function emitPrompt(text: string, rollout: Rollout): void {
  const { emit, memory } = rollout.reading;
  emit({ ...eventBase(rollout, shortHash(text)), type: "prompt", text, queued: "working" in memory });
  if (memory.turn) memory.working = "yes";
}

export function readPrompt(payload: Payload, rollout: Rollout): void {
  emitPrompt(textOf(payload).split(REQUEST_HEADING).at(-1) ?? "", rollout);
}

/** Agents that address each other by name give a subagent its task in a message of their own. */
export function readTask(payload: Payload, rollout: Rollout): void {
  const text = textOf(payload);
  emitShown(rollout, "report", text);
  if (rollout.reading.memory.agent && NEW_TASK.test(text)) emitPrompt(text.replace(NEW_TASK, ""), rollout);
}

/** A review ends in JSON, of which one field is prose. */
function reviewSummary(text: string): string | undefined {
  const quoted = /^\{\s*"findings"/.test(text) && /"overall_explanation":\s*("(?:[^"\\]|\\.)*")/.exec(text)?.[1];
  return quoted ? JSON.parse(quoted) : undefined;
}

export function readReply(payload: Payload, rollout: Rollout): void {
  const text = textOf(payload);
  if (text.trim() !== "")
    rollout.reading.emit({ ...eventBase(rollout), type: "reply", text: reviewSummary(text) ?? text });
}

/** A message as it was sent to the model, which may be instructions or a notice. So no prompt is taken from it. */
export function readMessage({ role, content }: Payload, rollout: Rollout): void {
  const [first = ""] = role === "assistant" ? textsOf(content) : [];
  if (first.startsWith(BETWEEN_AGENTS)) emitShown(rollout, "report", first);
  if (role !== "user") return;
  const { memory } = rollout.reading;
  for (const text of textsOf(content)) {
    emitShown(rollout, AGENT_MESSAGE.test(text) ? "report" : INSTRUCTIONS.test(text) ? "given" : "prompt", text);
    const shell = SHELL.exec(text)?.[1];
    if (shell) memory.shell = shell;
    const name = SKILL.exec(text)?.[1];
    if (name !== undefined) {
      emitCall(rollout, `skill ${shortHash(name)}`, { kind: "skill", name });
      emitResult(rollout, `skill ${shortHash(name)}`, DONE);
    }
    const [, command, code] = TYPED_COMMAND.exec(text) ?? [];
    if (command === undefined) continue;
    const output = /\nOutput:\n(.*)<\/result>/s.exec(text)?.[1] ?? "";
    emitCall(
      rollout,
      "by-hand",
      { kind: "shell", command: command.trim(), shell: sessionShell(memory) },
      { byPerson: true },
    );
    emitResult(rollout, "by-hand", exited(Number(code), output));
  }
  emitImages(rollout, content);
}
