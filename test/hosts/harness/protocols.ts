// How each client talks to its model. A step is `{ text }`, `{ command }` or `{ tool, input }`.

let calls = 0;

function callId(prefix) {
  return `${prefix}_${process.pid}x${++calls}`;
}

function named(events) {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

function unnamed(events) {
  return events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
}

const anthropic = {
  host: "claude-code",
  path: /^\/v1\/messages(\?|$)/,
  tools: (body) => (body.tools ?? []).map(({ name }) => name),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  stream({ text, tool, input }, body) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const [block, delta] = tool
      ? [
          { type: "tool_use", id: callId("toolu"), name: tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    const message = { id: callId("msg"), type: "message", role: "assistant", model: body.model, content: [], usage };
    return named([
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ]);
  },
};

const responses = {
  host: "codex",
  path: /^\/v1\/responses/,
  tools: (body) => (body.tools ?? []).map(({ name, type }) => name ?? type),
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
  stream({ text, tool, input, namespace }) {
    const id = callId("resp");
    const item = tool
      ? { type: "function_call", call_id: callId("call"), name: tool, namespace, arguments: JSON.stringify(input) }
      : { type: "message", id: callId("msg"), role: "assistant", content: [{ type: "output_text", text }] };
    const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };
    return named([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ]);
  },
};

const gemini = {
  host: "gemini",
  path: /:streamGenerateContent/,
  tools: (body) => (body.tools ?? []).flatMap((group) => (group.functionDeclarations ?? []).map(({ name }) => name)),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  stream({ text, tool, input }) {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
    return unnamed([{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata }]);
  },
};

const chatCompletions = {
  host: "opencode",
  path: /^\/v1\/chat\/completions/,
  tools: (body) => (body.tools ?? []).map((tool) => tool.function.name),
  // Copilot CLI, Pi and Droid speak it too.
  shell: (command, tools) =>
    tools.includes("Execute")
      ? { tool: "Execute", input: { command, summary: "Run it", riskLevel: "low", riskLevelReason: "It is a test" } }
      : { tool: "bash", input: { command, description: "Run it" } },
  stream({ text, tool, input }) {
    const call = { index: 0, id: callId("call"), type: "function" };
    const delta = tool
      ? { tool_calls: [{ ...call, function: { name: tool, arguments: JSON.stringify(input) } }] }
      : { content: text };
    const chunks = [
      { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }] },
    ];
    return `${unnamed(chunks)}data: [DONE]\n\n`;
  },
};

export const PROTOCOLS = [anthropic, responses, gemini, chatCompletions];
