import type { CommandSpec } from "../command-spec.ts";

export const CONNECT: CommandSpec[] = [];
