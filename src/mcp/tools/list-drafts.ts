import * as z from "zod";
import { appliesTo } from "../../../vault-schema/contents.ts";
import { respond, type Tool } from "../tool.ts";

const MAX_LISTED = 30;

const config = {
  description: "List the drafts that wait for the person, strongest first, each with its open questions.",
  inputSchema: { project: z.string().optional().describe("Default: the project of this folder, or all outside one") },
  annotations: { readOnlyHint: true, openWorldHint: false },
};

export const listDrafts: Tool = (server, vaultDir) => {
  server.registerTool("list_drafts", config, (input) =>
    respond(vaultDir, async (vault) => {
      const { listLessons } = await import("../../looking/list.ts");
      const { currentProject, projectNamed } = await import("../../lookup/which-project.ts");
      const { withRole } = await import("../../../vault-schema/passages.ts");
      const { agentsView } = await import("../../text/agents-view.ts");
      const project = await (input.project ? projectNamed(vault, input.project) : currentProject(vault));
      const { drafts } = await listLessons(vault, "drafts", input.project);
      const waiting = drafts.filter(({ draft }) => draft.status === "draft" && (!project || appliesTo(draft, project)));
      const lines = waiting.slice(0, MAX_LISTED).map(({ draft: saved, action, reason }) => {
        const draft = agentsView(saved);
        const questions = withRole(draft, "questions").map(({ markdown }) => `Question: ${markdown}`);
        return [`${draft.name}: ${draft.description}`, `Curator: ${action} (${reason})`, ...questions].join("\n");
      });
      return [`Drafts for ${project ?? "all projects"}: ${waiting.length}`, ...lines].join("\n\n");
    }),
  );
};
