import type { CommandSpec } from "../command-spec.ts";
import { AUTHOR } from "./author.ts";
import { CONNECT } from "./connect.ts";
import { DECIDE } from "./decide.ts";
import { LEARN } from "./learn.ts";
import { LOOK } from "./look.ts";
import { MAINTAIN } from "./maintain.ts";
import { SHARE } from "./share.ts";

/** Every command, under the heading that it has in the help and the manual. */
export const AREAS: Record<string, CommandSpec[]> = {
  Learn: LEARN,
  Look: LOOK,
  Decide: DECIDE,
  Maintain: MAINTAIN,
  Author: AUTHOR,
  Connect: CONNECT,
  Share: SHARE,
};
