import * as z from "zod";
import { respond, type Tool } from "../tool.ts";

const config = {
  description: "Read a ledger entry, a draft or a skill, or a file that comes with one.",
  inputSchema: {
    name: z.string().max(500).describe("A name, a ledger entry's id, or a path from `search`"),
    file_path: z.string().optional().describe("A file in the skill's folder, such as scripts/run.sh"),
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
};

export const read: Tool = (server, vaultDir) => {
  server.registerTool("read", config, ({ name, file_path }) =>
    respond(vaultDir, async (vault) => (await import("../../looking/read-note.ts")).readNote(vault, name, file_path)),
  );
};
