import { describe, expect, test } from "vitest";
import { codex, entriesOf, FOLDER, promptsOf, START, stepsOf, told } from "./sessions.ts";

const { header, turn, prompt, reply, run, call, output, item, event, custom, printed, rollout } = codex;
const work = (...lines) => entriesOf(rollout([header(), turn("t1"), prompt("Fix the cart total"), ...lines]));
const command = (id, cmd, exit_code, more = {}) =>
  item("CommandExecution", { id, command: ["/bin/bash", "-lc", cmd], cwd: `file://${FOLDER}`, exit_code, ...more });

test("a session gives its place, prompt, steps, errors and answer", () => {
  const git = { branch: "cart", repository_url: "git@example.com:acme/shop.git" };
  const [entry, ...others] = entriesOf(
    rollout([
      header({ source: "exec", git }),
      codex.injected("# AGENTS.md instructions for shop\n\nAlways be brief."),
      codex.injected("Fix the cart total"),
      prompt("# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nFix the cart total"),
      run("a", "npm test", 127, "sh: vitest: command not found"),
      call("b", "exec_command", { cmd: "npm ci", workdir: `${FOLDER}/web` }),
      output("b", `Command: /bin/zsh -lc 'npm ci'\n${codex.exited(0, "Process exited with code 1")}`),
      reply("Fixed."),
    ]),
  );
  expect(others).toEqual([]);
  expect(entry).toMatchObject({ host: "codex", session: "main", folder: FOLDER, branch: "cart", headless: true });
  expect(entry).toMatchObject({ remotes: ["example.com/acme/shop"], answer: "Fixed." });
  expect(entry.turns).toMatchObject([{ prompt: "Fix the cart total" }]);
  expect(stepsOf([entry])).toMatchObject([
    { text: "npm test", outcome: "failed", errors: ["vitest: command not found"] },
    { text: "npm ci", outcome: "ok", folder: "web" },
  ]);
});

test("a command that is told as a call and as an item counts once", () => {
  const entries = entriesOf(
    rollout([
      header({ history_mode: "paginated" }),
      item("UserMessage", { content: [{ text: "Build the shop" }] }),
      call("a", "exec_command", { cmd: "make" }),
      command("a", "make", 2),
      output("a", codex.exited(2)),
      item("AgentMessage", { content: [{ text: "It fails." }] }),
    ]),
  );
  expect(told(entries)).toEqual(["shell make: failed"]);
  expect(entries[0].answer).toBe("It fails.");
});

test("the shell tools of older clients are read", () => {
  const entries = work(
    call("a", "shell", { command: ["bash", "-lc", "make lint"] }),
    output("a", JSON.stringify({ output: "error: no rule", metadata: { exit_code: 2 } })),
    call("b", "shell", { command: ["git", "commit", "-m", "Fix it"] }),
    output("b", "Exit code: 0\nWall time: 0 seconds\nOutput:\n"),
    call("c", "shell", { command: ["apply_patch", "*** Begin Patch\n*** Update File: a.ts\n*** End Patch"] }),
    output("c", JSON.stringify({ output: "Success.", metadata: { exit_code: 0 } })),
  );
  expect(told(entries)).toEqual(["shell make lint: failed", "shell git commit -m 'Fix it': ok", "edit a.ts: ok"]);
});

test("a long command gets the exit code of its last poll and the errors of an earlier one", () => {
  const entries = work(
    call("a", "exec_command", { cmd: "cargo build" }),
    output("a", codex.running(41, "Compiling\n")),
    call("b", "write_stdin", { session_id: 41 }),
    output("b", codex.running(41, "error: linker `cc` not found\n")),
    run("c", "npm run lint"),
    call("d", "write_stdin", { session_id: 41 }),
    output("d", codex.exited(101)),
    call("e", "exec_command", { cmd: "npm run dev" }),
    output("e", codex.running(42)),
  );
  expect(told(entries)).toEqual(["shell cargo build: failed", "shell npm run lint: ok", "shell npm run dev: unknown"]);
  expect(stepsOf(entries)[0].errors).toEqual(["error: linker `cc` not found"]);
});

test.each([
  ['exec_command failed for `x`: CreateProcess { message: "Rejected(\\"rejected by user\\")" }', "refused"],
  ['exec_command failed for `x`: SandboxDenied { message: "operation not permitted" }', "refused"],
  ["Command blocked by PreToolUse hook: not today", "refused"],
  ["aborted by user after 21.0s", "unknown"],
  ["Exit code: 124\nWall time: 10 seconds\nOutput:\ncommand timed out after 10000 milliseconds", "unknown"],
])("%j is no failure", (text, outcome) => {
  expect(told(work(call("a", "exec_command", { cmd: "make" }), output("a", text)))).toEqual([`shell make: ${outcome}`]);
});

test("a patch is a step only if it applied", () => {
  const patch = (line) => `*** Begin Patch\n*** ${line}\n+x\n*** End Patch`;
  const entries = work(
    custom("a", "apply_patch", patch("Update File: gone.ts")),
    output("a", "apply_patch verification failed: no such file"),
    custom("b", "apply_patch", patch(`Add File: ${FOLDER}/src/new.ts`)),
    item("FileChange", { id: "b", status: "completed" }),
    output("b", "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess."),
  );
  expect(told(entries)).toEqual(["write src/new.ts: ok"]);
});

test("skills, MCP calls and the person's own commands are steps", () => {
  const entries = work(
    codex.injected("<skill>\n<name>ship-it</name>\n<path>/x/SKILL.md</path>\nBody\n</skill>"),
    run("a", "sed -n '1,200p' ~/.agents/skills/triage/SKILL.md"),
    run("b", "cat ~/.agents/skills/gone/SKILL.md", 1, "cat: gone/SKILL.md: No such file"),
    run("c", "cat skills/in-progress/SKILL.md"),
    call("d", "close", {}, { namespace: "mcp__tracker__" }),
    event("mcp_tool_call_end", {
      call_id: "d",
      result: { Ok: { isError: true, content: [{ text: "No such issue" }] } },
    }),
    call("e", "mcp__tracker__list", {}),
    output("e", "[]"),
    codex.injected(
      "<user_shell_command>\n<command>\nmake seed\n</command>\n<result>\nExit code: 2\nDuration: 1 seconds\nOutput:\nerror: no db\n</result>\n</user_shell_command>",
    ),
  );
  expect(told(entries)).toEqual([
    "skill ship-it: ok",
    "skill triage: ok",
    "skill gone: failed",
    "mcp tracker/close: failed",
    "mcp tracker/list: ok",
    "shell make seed: failed",
  ]);
  expect(stepsOf(entries).at(-1)).toMatchObject({ by: "person", errors: ["error: no db"] });
});

test("a compaction ends an episode and repeats nothing", () => {
  const history = [codex.injected("Fix the cart total").payload];
  const entries = work(
    run("a", "make"),
    { type: "compacted", payload: { replacement_history: history } },
    run("b", "npm ci"),
  );
  expect(entries.map((entry) => told([entry]))).toEqual([["shell make: ok"], ["shell npm ci: ok"]]);
  expect(promptsOf(entries)).toEqual(["Fix the cart total", ""]);
});

describe("code mode", () => {
  test("the client's record counts, not the script", () => {
    const entries = work(
      custom(
        "s",
        "exec",
        "await tools.exec_command({cmd:'make'}); if (false) await tools.exec_command({cmd:'npm ci'})",
      ),
      command("exec-1", "make", 2, { cwd: `file://${FOLDER}/my%20app` }),
      item("FileChange", { id: "exec-2", status: "completed", changes: { [`${FOLDER}/a.ts`]: { type: "update" } } }),
      item("McpToolCall", { id: "exec-3", server: "tracker", tool: "list", status: "completed" }),
      printed("s"),
    );
    expect(told(entries)).toEqual(["shell make: failed", "edit a.ts: ok", "mcp tracker/list: ok"]);
    expect(stepsOf(entries)[0].folder).toBe("my app");
  });

  test("a command that outlasts its script counts once", () => {
    const entries = work(
      custom("s", "exec", "text((await tools.exec_command({cmd:'make', yield_time_ms: 100})).output)"),
      printed("s", "cc a.c"),
      command("exec-1", "make", 2),
    );
    expect(told(entries)).toEqual(["shell make: failed"]);
  });

  test("a line of output that looks like an exit code is none", () => {
    const script = custom("s", "exec", "text((await tools.exec_command({cmd:'make -n'})).output)");
    expect(told(work(script, printed("s", "test -f a.o ||\nexit 1\n")))).toEqual(["shell make -n: ok"]);
  });

  test("a script that does not parse has run nothing", () => {
    const script = custom("s", "exec", "await tools.exec_command({cmd:'make'}); text(`unclosed)");
    const failure = output("s", "Script failed\nWall time 0.0 seconds\nOutput:\nSyntaxError");
    expect(told(work(script, failure, run("a", "npm ci")))).toEqual(["shell npm ci: ok"]);
  });

  test("without a record, commands come from the script and results from what it printed", () => {
    const entries = work(
      custom(
        "s",
        "exec",
        `const note = "tools.exec_command({cmd:'rm -r quoted'})"; // tools.exec_command({cmd:'rm -r comment'})
         const cmd = "git commit -m \\"Fix\\"";
         const all = [await tools.exec_command({"cmd":"make"}), await tools.exec_command({cmd}),
           await tools.exec_command({cmd: "rm " + name})];
         for (const { exit_code, output } of all) text("exit=" + exit_code + "\\n" + output);`,
      ),
      output("s", "Script running with cell ID 7\nWall time 0.1 seconds\nOutput:\n"),
      call("w", "wait", { cell_id: "7" }),
      printed("w", '{"session_id":5,"output":""}', "exit=0\n", ""),
      custom("p", "exec", "text(await tools.write_stdin({session_id:5}))"),
      printed("p", '{"exit_code":2,"output":"error: no rule"}'),
    );
    expect(told(entries)).toEqual(["shell make: failed", 'shell git commit -m "Fix": ok']);
  });
});

describe("threads", () => {
  const id = (time) => `019d7e${time}-0041-7310-951c-94020254dfc9`;
  const parent = [header({ id: id(10) }), turn(id(11)), prompt("Fix the cart total"), run("a", "make"), reply("Done.")];

  test("a subagent's work belongs to its parent's session, without the history that it was given", () => {
    const source = { subagent: { thread_spawn: { parent_thread_id: id(10) } } };
    const own = [turn(id(21)), prompt("Review the change"), run("b", "npm test")];
    const child = rollout(
      [header({ id: id(20), forked_from_id: id(10), source }), ...parent, ...own],
      START + 60_000,
      1,
    );
    const entries = entriesOf(rollout(parent), child);
    expect(told(entries)).toEqual(["shell make: ok", "shell npm test: ok"]);
    expect(entries[1]).toMatchObject({ session: id(10), subagent: id(20) });
  });

  test("a fork without ids of turns is read from its first pause", () => {
    const old = [header(), prompt("Fix the cart total"), run("a", "make")];
    const copy = rollout([header({ id: "fork", forked_from_id: "main" }), ...old], START + 60_000, 1);
    const fork = copy + rollout([prompt("Try the other way instead"), run("b", "npm ci")], START + 70_000);
    expect(told(entriesOf(rollout(old), fork))).toEqual(["shell make: ok", "shell npm ci: ok"]);
  });

  test("the client's own threads leave no entry", () => {
    expect(entriesOf(rollout([header({ source: { subagent: { other: "guardian" } } }), ...parent.slice(1)]))).toEqual(
      [],
    );
  });
});
