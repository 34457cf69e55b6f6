import type { CommandSpec } from "../command-spec.ts";

export const CONNECT: CommandSpec[] = [
  {
    name: "install",
    summary: "Connect your agents, so that they feed the vault and get its skills",
    example: "install --host claude-code --dry-run",
    load: () => import("../commands/install.ts"),
  },
  {
    name: "uninstall",
    summary: "Remove what install added, and leave the vault",
    example: "uninstall --host codex",
    load: () => import("../commands/uninstall.ts"),
  },
  {
    name: "doctor",
    summary: "Check the hooks, the links and the vault, and say how to mend them",
    example: "doctor",
    load: () => import("../commands/doctor.ts"),
  },
  {
    name: "snooze",
    summary: "Stop the word on waiting drafts for a while",
    example: "snooze 30",
    load: () => import("../commands/snooze.ts"),
  },
  {
    name: "hook",
    summary: "Handle one event of a host, read from standard input",
    example: "hook --host codex < event.json",
    load: () => import("../commands/hook.ts"),
  },
  {
    name: "config",
    summary: "Show or change settings",
    example: "config promotion ask",
    load: () => import("../commands/config.ts"),
  },
  {
    name: "mcp",
    summary: "Serve the vault to an agent over MCP, on standard input and output",
    example: "mcp",
    load: () => import("../commands/mcp.ts"),
  },
  {
    name: "statusline",
    summary: "Print running forges and waiting drafts, for an agent's status line",
    example: "statusline",
    load: () => import("../commands/statusline.ts"),
  },
];
