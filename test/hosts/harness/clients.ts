// The four real clients: where each one's program lies, how it is pointed at the scripted model, and how it is asked.
import { join, resolve } from "node:path";

const MODULES = join(process.env.WELLWORN_TEST_CLIENTS ?? resolve(import.meta.dirname, ".."), "node_modules");
const PLATFORM = `linux-${process.arch}`;
const KEY = "made-up-key";

function asJson(value) {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export const CLIENTS = {
  "claude-code": {
    name: "claude",
    // With install scripts off, the executable stays in the package for its platform.
    program: join(MODULES, `@anthropic-ai/claude-code-${PLATFORM}/claude`),
    env: (url, temporary) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_TMPDIR: temporary,
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    files: () => ({ ".claude/settings.json": asJson({}) }),
    args: (prompt, more) => ["-p", prompt, "--allowedTools", "Bash Read Edit Write Skill Agent", ...more],
  },
  codex: {
    name: "codex",
    program: join(MODULES, "@openai/codex/bin/codex.js"),
    env: () => ({ SCRIPTED_KEY: KEY }),
    files: (url) => ({
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    }),
    args: (prompt, more) => ["exec", "-s", "danger-full-access", "--dangerously-bypass-hook-trust", ...more, prompt],
  },
  gemini: {
    name: "gemini",
    program: join(MODULES, "@google/gemini-cli/bundle/gemini.js"),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    files: () => ({
      ".gemini/settings.json": asJson({
        model: { name: "gemini-2.5-flash" },
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      }),
    }),
    args: (prompt, more) => ["--approval-mode", "yolo", ...more, "-p", prompt],
  },
  opencode: {
    name: "opencode",
    program: join(MODULES, `opencode-${PLATFORM}/bin/opencode`),
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: "1", npm_config_offline: "true" }),
    files: (url) => ({
      ".config/opencode/opencode.json": asJson({
        $schema: "https://opencode.ai/config.json",
        model: "scripted/m",
        autoupdate: false,
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { m: {} },
          },
        },
      }),
    }),
    args: (prompt, more) => ["run", ...more, prompt],
  },
};
