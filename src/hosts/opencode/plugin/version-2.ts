// Turns OpenCode 2's hooks into runs of the hook program. Its server outlives sessions, and sets the plugin up once for
// each folder.

import { setTimeout as sleep } from "node:timers/promises";
import { type Commands, hookRunner, isCommit, toldAfterTool } from "../../hook-program.ts";
import { type Block, textOf } from "../../reading/blocks.ts";

interface InSession {
  sessionID: string;
}

interface ToolUse extends InSession {
  tool: string;
  input?: { command?: string };
  result?: { content?: Block[]; metadata?: { exit?: number } };
}

interface SessionHooks {
  prompt: InSession & { prompt: { text: string } };
  context: InSession & { system: Block[]; messages: { content?: Block[] }[] };
  "experimental.idle": InSession;
}

/** The part of `Context` in `@opencode/plugin` that is used. */
interface Context {
  location?: { directory: string };
  session: {
    hook<Name extends keyof SessionHooks>(
      name: Name,
      use: (given: SessionHooks[Name]) => Promise<void>,
    ): Promise<unknown>;
    get(session: InSession): Promise<{ parentID?: string }>;
    context(session: InSession): Promise<{ type: string; content?: Block[] }[]>;
    synthetic(message: InSession & { text: string; description?: string; resume?: boolean }): Promise<unknown>;
  };
  tool: { hook(name: "execute.before" | "execute.after", use: (call: ToolUse) => Promise<void>): Promise<unknown> };
  skill: { list(): Promise<unknown> };
  mcp: {
    transform(
      edit: (servers: { get(name: string): unknown; set(name: string, server: object): void }) => void,
    ): Promise<unknown>;
  };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<{ type: string; data?: Partial<InSession> }> };
}

interface Started {
  /** Who it is, in the hook program's terms. */
  ids: { session_id: string; agent_id?: string };
  handbook: string | undefined;
}

const TURN_ENDED = /^session\.execution\.(?:succeeded|failed|interrupted)$/;
/** A plugin can show the person nothing but a message's description. The message itself is kept from the model. */
const FOR_THE_PERSON = "(A notice from Wellworn for the person, which needs no answer.)";

/** It finds a new skill by watching the folders, which takes it a tenth of a second or more. */
const SKILL_WAIT = { tries: 20, everyMs: 100 };

export async function setup(commands: Commands, context: Context): Promise<{ stop?: () => void }> {
  const { location, session, tool, skill, mcp, event } = context;
  // OpenCode 1 calls this too, with a context that has no location.
  if (!location || process.env.WELLWORN_RUN) return {};
  const { events = [] } = commands;
  const run = hookRunner(commands, location.directory);
  const sessions = new Map<string, Promise<Started>>();

  const listSkills = async (): Promise<string> => JSON.stringify(await skill.list().catch(() => undefined));
  async function awaitNewSkills(before: string): Promise<void> {
    for (let left = SKILL_WAIT.tries; left > 0 && (await listSkills()) === before; left--)
      await sleep(SKILL_WAIT.everyMs);
  }
  async function start(sessionID: string): Promise<Started> {
    const { parentID } = await session.get({ sessionID });
    const ids = parentID ? { session_id: parentID, agent_id: sessionID } : { session_id: sessionID };
    // The handbook is no part of the session's history, so a server that takes the session up needs it anew.
    const source = `startup ${process.pid}`;
    const skills = await listSkills();
    const { systemMessage, hookSpecificOutput } = run(parentID ? "SubagentStart" : "SessionStart", { ...ids, source });
    if (hookSpecificOutput?.reloadSkills) await awaitNewSkills(skills);
    if (systemMessage)
      await session.synthetic({ sessionID, text: FOR_THE_PERSON, description: systemMessage, resume: false });
    return { ids, handbook: hookSpecificOutput?.additionalContext };
  }
  function started(sessionID: string): Promise<Started> {
    // A hook that throws would end the person's turn.
    const known =
      sessions.get(sessionID) ??
      start(sessionID).catch(() => ({ ids: { session_id: sessionID }, handbook: undefined }));
    sessions.set(sessionID, known);
    return known;
  }
  const messagesOf = (sessionID: string): ReturnType<typeof session.context> =>
    session.context({ sessionID }).catch(() => []);

  await mcp.transform((servers) => {
    // Our skills name its tools, so they are offered as such and not only to scripts.
    if (!servers.get("wellworn")) servers.set("wellworn", { type: "local", command: commands.mcp, codemode: false });
  });
  await session.hook("prompt", async ({ sessionID, prompt }) => {
    const { ids } = await started(sessionID);
    if (!events.includes("prompt")) return;
    const text = run("UserPromptSubmit", { ...ids, prompt: prompt.text }).hookSpecificOutput?.additionalContext;
    if (text) await session.synthetic({ sessionID, text, resume: false }).catch(() => {});
  });
  await session.hook("context", async (request) => {
    const { handbook } = await started(request.sessionID);
    if (handbook) request.system.push({ type: "text", text: handbook });
    request.messages = request.messages.filter(({ content }) => content?.[0]?.text !== FOR_THE_PERSON);
  });
  await tool.hook("execute.after", async (call) => {
    const { sessionID, input, result } = call;
    if (!Array.isArray(result?.content)) return;
    const ended = {
      tool: call.tool,
      command: input?.command,
      exit: result.metadata?.exit,
      output: textOf(result.content),
    };
    const text = toldAfterTool(run, events, (await started(sessionID)).ids, ended);
    if (text) call.result = { ...result, content: [...result.content, { type: "text", text: `\n${text}` }] };
  });
  if (events.includes("before-shell")) {
    await tool.hook("execute.before", async ({ tool: name, sessionID, input }) => {
      if (!isCommit(name, input)) return;
      const fields = { ...(await started(sessionID)).ids, tool_input: input, messages: await messagesOf(sessionID) };
      const refusal = run("PreToolUse", fields).hookSpecificOutput?.permissionDecisionReason;
      if (refusal) throw new Error(refusal);
    });
    await session.hook("experimental.idle", async ({ sessionID }) => {
      const [{ ids }, messages] = [await started(sessionID), await messagesOf(sessionID)];
      if (ids.agent_id) return;
      const closing = textOf(messages.findLast(({ type }) => type === "assistant")?.content);
      const { reason } = run("Stop", { ...ids, last_assistant_message: closing, messages });
      if (reason) await session.synthetic({ sessionID, text: reason }).catch(() => {});
    });
  }

  const listening = new AbortController();
  async function captureTurns(): Promise<void> {
    for await (const { type, data } of event.subscribe({ signal: listening.signal })) {
      // The sessions of the server's other folders are announced here too.
      const own = TURN_ENDED.test(type) ? sessions.get(data?.sessionID ?? "") : undefined;
      if (own) run("Stop", (await own).ids);
    }
  }
  captureTurns().catch(() => {});
  return { stop: () => listening.abort() };
}
