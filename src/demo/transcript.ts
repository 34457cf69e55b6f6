// Builds Claude Code transcripts, line for line as the client writes them.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { shortHash } from "../../vault-schema/short-hash.ts";

export interface TranscriptOptions {
  /** Every id in the transcript follows from it. A new one for each transcript, unless given. */
  session?: string;
  folder?: string;
  branch?: string;
  /** When it begins. Each line comes five seconds after the one before. */
  at?: string | Date;
  /** Makes it a subagent's own file. */
  agent?: string;
  /** Started with `claude -p`, or through the SDK. */
  headless?: boolean;
}

type Line = Record<string, unknown>;

const REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
let sessions = 0;

function uuid(seed: string): string {
  return shortHash(seed, 32).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export class Transcript {
  readonly session: string;
  readonly lines: string[] = [];
  private readonly options: TranscriptOptions;
  private readonly root: string;
  private cwd: string;
  private clock: number;
  private parent: string | null = null;

  constructor(options: TranscriptOptions = {}) {
    this.options = options;
    this.session = options.session ?? uuid(`session ${++sessions}`);
    this.root = options.folder ?? "/home/dev/shop";
    this.cwd = this.root;
    this.clock = new Date(options.at ?? "2026-12-01T09:00:00Z").getTime();
  }

  /** A conversation line. `after` holds the fields that the client writes behind the time. */
  line(fields: Line, after: Line = {}): this {
    const { agent, headless, branch = "main" } = this.options;
    const id = uuid(`${this.session} ${agent} ${this.lines.length}`);
    const head = { parentUuid: this.parent, isSidechain: agent !== undefined, agentId: agent };
    const when = { uuid: id, timestamp: new Date(this.clock).toISOString() };
    const where = { entrypoint: headless ? "sdk-cli" : "cli", cwd: this.cwd, sessionId: this.session };
    this.parent = id;
    this.clock += 5000;
    return this.raw(
      JSON.stringify({ ...head, ...fields, ...when, ...after, ...where, version: "2.1.300", gitBranch: branch }),
    );
  }

  /** Any text as a line, such as a broken one. */
  raw(text: string): this {
    this.lines.push(text);
    return this;
  }

  user(content: unknown, after: Line = {}): this {
    return this.line({ type: "user", message: { role: "user", content } }, after);
  }

  assistant(block: Line, after: Line = {}): this {
    return this.line({ message: { type: "message", role: "assistant", content: [block] }, type: "assistant" }, after);
  }

  prompt(text: string): this {
    return this.user(text);
  }

  /** A prompt typed while the agent works. */
  queued(prompt: string): this {
    return this.line({ attachment: { type: "queued_command", prompt, origin: { kind: "human" } }, type: "attachment" });
  }

  /** A typed slash command or skill, named without its slash. */
  slash(name: string, args = ""): this {
    return this.user(`<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`);
  }

  reply(text: string): this {
    return this.assistant({ type: "text", text });
  }

  /** Any tool call. Without a result, none is written. */
  tool(name: string, input: Line, result?: { content: unknown; isError?: boolean; details?: unknown }): this {
    const id = `toolu_${shortHash(`${this.session} ${this.options.agent} ${this.lines.length}`, 24)}`;
    this.assistant({ type: "tool_use", id, name, input });
    if (!result) return this;
    const block = { tool_use_id: id, type: "tool_result", content: result.content, is_error: result.isError };
    return this.user([block], { toolUseResult: result.details });
  }

  /** A shell call that exits 0. */
  run(command: string, output = ""): this {
    return this.tool("Bash", { command }, { content: output, details: { stdout: output, stderr: "" } });
  }

  fail(command: string, output: string, exitCode = 1): this {
    const content = `Exit code ${exitCode}\n${output}`;
    return this.tool("Bash", { command }, { content, isError: true, details: `Error: ${content}` });
  }

  /** A shell call to which the person, or a hook with its own message, says no. */
  refuse(command: string, message = REFUSAL): this {
    return this.tool("Bash", { command }, { content: message, isError: true });
  }

  /** The person's own `!` command. */
  byHand(command: string, output = "", errorOutput = ""): this {
    this.user(`<bash-input>${command}</bash-input>`);
    return this.user(`<bash-stdout>${output}</bash-stdout><bash-stderr>${errorOutput}</bash-stderr>`);
  }

  read(path: string, content = ""): this {
    return this.tool("Read", this.file(path), { content, details: { file: { content } } });
  }

  edit(path: string, originalFile = ""): this {
    const input = { ...this.file(path), old_string: "before", new_string: "after" };
    return this.tool("Edit", input, { content: "The file has been updated.", details: { originalFile } });
  }

  write(path: string, content = ""): this {
    return this.tool("Write", { ...this.file(path), content }, { content: "File created.", details: { content } });
  }

  mcp(server: string, tool: string, input: Line = {}): this {
    return this.tool(`mcp__${server}__${tool}`, input, { content: [{ type: "text", text: "{}" }] });
  }

  skill(name: string): this {
    return this.tool("Skill", { skill: name }, { content: `Launching skill: ${name}` });
  }

  /** The shell's folder from here on, from the project's root. */
  cd(folder: string): this {
    this.cwd = posix.resolve(this.root, folder);
    return this;
  }

  wait(minutes: number): this {
    this.clock += minutes * 60_000;
    return this;
  }

  /** A new session that repeats this one's lines, with their ids, and can go on from there. */
  fork(session?: string): Transcript {
    const fork = new Transcript({ ...this.options, session, at: new Date(this.clock) });
    fork.parent = this.parent;
    for (const line of this.lines) fork.raw(line.replaceAll(this.session, fork.session));
    return fork;
  }

  text(): string {
    return this.lines.map((line) => `${line}\n`).join("");
  }

  /** Writes it where the client would under this home folder, and returns the file's path. */
  save(home: string): string {
    const { agent } = this.options;
    const name = agent ? join(this.session, "subagents", `agent-${agent}.jsonl`) : `${this.session}.jsonl`;
    const path = join(home, ".claude", "projects", this.root.replace(/[^a-z0-9]/gi, "-"), name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, this.text());
    return path;
  }

  private file(path: string): Line {
    return { file_path: posix.resolve(this.root, path) };
  }
}
