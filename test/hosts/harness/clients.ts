// The real clients: where each one's program lies, how it is pointed at the scripted model, and how it is asked.
import { join, resolve } from "node:path";

const MODULES = join(process.env.WELLWORN_TEST_CLIENTS ?? resolve(import.meta.dirname, ".."), "node_modules");
const PLATFORM = `linux-${process.arch}`;
const KEY = "made-up-key";

function asJson(value) {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Those that Wellworn can also start itself. */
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

export const ALL_CLIENTS = {
  ...CLIENTS,
  copilot: {
    name: "copilot",
    program: join(MODULES, `@github/copilot-${PLATFORM}/copilot`),
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "m",
    }),
    files: () => ({}),
    args: (prompt, more) => ["-p", prompt, "--allow-all-tools", ...more],
  },
  pi: {
    name: "pi",
    program: join(MODULES, "@earendil-works/pi-coding-agent/dist/bundle/cli.js"),
    env: () => ({}),
    files: (url) => ({
      ".pi/agent/models.json": asJson({
        providers: {
          scripted: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: KEY, models: [{ id: "m" }] },
        },
      }),
    }),
    args: (prompt, more) => ["--offline", "--provider", "scripted", "--model", "m", ...more, "-p", prompt],
  },
  droid: {
    name: "droid",
    program: join(MODULES, `@factory/cli-${PLATFORM}/bin/droid`),
    env: () => ({ FACTORY_AIRGAP_ENABLED: "true", FACTORY_API_KEY: KEY }),
    files: (url) => ({
      ".factory/settings.json": asJson({
        customModels: [
          { id: "custom:m", model: "m", baseUrl: `${url}/v1`, apiKey: KEY, provider: "generic-chat-completion-api" },
        ],
      }),
    }),
    args: (prompt, more) => ["exec", "-m", "custom:m", "--auto", "high", ...more, prompt],
  },
};
