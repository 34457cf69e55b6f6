import { input } from "../manage-input.ts";
import { respond, type Tool } from "../tool.ts";

const config = {
  description:
    "Write or change a skill. Every change, also to a live skill, is a draft that waits for the person: you cannot promote it or set its confidence. Prefer patch to edit. delete archives a draft, and for a live skill proposes that.",
  inputSchema: input.shape,
  annotations: { destructiveHint: false, openWorldHint: false },
};

export const skillManage: Tool = (server, vaultDir) => {
  server.registerTool("skill_manage", config, (given) =>
    respond(vaultDir, async (vault) => (await import("../manage.ts")).manage(vault, given)),
  );
};
