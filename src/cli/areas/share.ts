import type { CommandSpec } from "../command-spec.ts";

export const SHARE: CommandSpec[] = [];
