import * as z from "zod";
import { respond, type Tool } from "../tool.ts";

const config = {
  description:
    "Put a draft before the person for yes, no or revise. The host asks them, and their answer is carried out. Call it only while they are there.",
  inputSchema: { name: z.string().max(200) },
  annotations: { destructiveHint: false, openWorldHint: false },
};

export const offer: Tool = (server, vaultDir) => {
  server.registerTool("offer", config, ({ name }, { signal }) =>
    respond(vaultDir, async (vault) => (await import("../offering.ts")).offerDraft(server.server, vault, name, signal)),
  );
};
