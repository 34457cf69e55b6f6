import type { Settings } from "../../../vault-schema/settings.ts";
import type { HookEvent } from "../../hosts/host.ts";
import type { Connection } from "../connections.ts";
import type { Program } from "./program.ts";

/** A host, for the user or one project, and what is to be wired into it. */
export interface Target {
  connection: Connection;
  program: Program;
  settings: Settings;
  /** Apart from the guards'. Without it, those of this build. */
  events?: HookEvent[];
}
