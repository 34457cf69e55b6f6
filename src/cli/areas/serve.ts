import type { CommandSpec } from "../command-spec.ts";

export const SERVE: CommandSpec[] = [
  {
    name: "mcp",
    summary: "Serve the vault to an agent over MCP, on standard input and output",
    example: "mcp",
    load: () => import("../commands/mcp.ts"),
  },
];
