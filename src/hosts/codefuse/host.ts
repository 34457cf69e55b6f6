import { homedir } from "node:os";
import { join } from "node:path";
import type { Host } from "../host.ts";

export const codefuse: Host = {
  title: "CodeFuse",
  program: "codefuse",
  folder: () => join(homedir(), ".codefuse"),
  projectFolder: ".codefuse",
  userSkills: (_, settings) => settings.hosts.codefuse_skills,
};
