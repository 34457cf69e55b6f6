import * as z from "zod";

export const input = z.object({
  action: z.enum(["create", "edit", "patch", "delete", "write_file", "remove_file"]),
  name: z.string().max(200).describe("Lower-case words joined by hyphens, saying what the skill does"),
  content: z.string().optional().describe("create, edit: the whole SKILL.md, with `description` in its front matter"),
  old_string: z.string().optional().describe("patch: text that stands in exactly one place"),
  new_string: z.string().optional().describe("patch: what replaces it"),
  file_path: z.string().optional().describe("write_file, remove_file, patch: such as scripts/run.sh"),
  file_content: z.string().optional().describe("write_file: the file's text"),
  project: z.string().optional().describe("create: default is the project of this folder"),
  everywhere: z.boolean().optional().describe("create: for every project"),
  reason: z.string().optional().describe("One sentence for the person"),
});

export type ManageInput = z.output<typeof input>;
