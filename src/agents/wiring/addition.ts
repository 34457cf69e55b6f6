import type { Settings } from "../../../vault-schema/settings.ts";
import type { Connection } from "../connections.ts";
import type { Program } from "./program.ts";

/** A host, for the user or one project, and what is to be wired into it. */
export interface Target {
  connection: Connection;
  program: Program;
  settings: Settings;
}

/** One thing that `install` puts into a host's file. Both functions throw a NoteError for text that does not parse. */
export interface Addition {
  file: string;
  /** Leaves what is already right as it is, and replaces what an earlier install wrote. */
  add: (text: string) => string;
  remove: (text: string) => string;
}
