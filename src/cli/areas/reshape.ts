import type { CommandSpec } from "../command-spec.ts";

export const RESHAPE: CommandSpec[] = [];
