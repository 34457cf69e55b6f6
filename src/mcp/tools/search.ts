import * as z from "zod";
import { respond, type Tool } from "../tool.ts";

const config = {
  description:
    "Search past sessions, drafts and all skills, including those that are not loaded. Give words, a command or an error's text. Open a hit with `read`.",
  inputSchema: {
    query: z.string().max(1000),
    kind: z.enum(["ledger", "draft", "skill"]).optional(),
    project: z.string().optional(),
    since: z.string().optional().describe('A date, or words such as "last week"'),
    limit: z.int().min(1).max(50).default(8),
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
};

export const search: Tool = (server, vaultDir) => {
  server.registerTool("search", config, ({ query, ...options }) =>
    respond(vaultDir, async (vault) => {
      const { searchVault } = await import("../../looking/search.ts");
      const { projectNamed } = await import("../../lookup/which-project.ts");
      const project = options.project && (await projectNamed(vault, options.project));
      const { hits, total, isPartial } = await searchVault(vault, query, { ...options, project, isForAgent: true });
      if (hits.length === 0) return "Nothing matches.";
      const lines = hits.map(({ kind, title, path, excerpt }) => `${kind}: ${title}\n${path}\n${excerpt.join("")}`);
      const summary = `${hits.length} of ${total}, best first.${isPartial ? " None has all of the words." : ""}`;
      return [summary, ...lines].join("\n\n");
    }),
  );
};
