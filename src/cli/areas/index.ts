import type { CommandSpec } from "../command-spec.ts";
import { AUTHOR } from "./author.ts";
import { BROWSE } from "./browse.ts";
import { CONNECT } from "./connect.ts";
import { DECIDE } from "./decide.ts";
import { FORGE } from "./forge.ts";
import { LEARN } from "./learn.ts";
import { LOOK } from "./look.ts";
import { RECORD } from "./record.ts";
import { RESHAPE } from "./reshape.ts";
import { SERVE } from "./serve.ts";
import { SETTINGS } from "./settings.ts";
import { SHARE } from "./share.ts";
import { UPKEEP } from "./upkeep.ts";

/** Every command, under the heading that it has in the help and the manual. */
export const AREAS: Record<string, CommandSpec[]> = {
  Learn: LEARN,
  Look: [...LOOK, ...BROWSE, ...RECORD],
  Decide: DECIDE,
  Maintain: UPKEEP,
  Author: [...AUTHOR, ...RESHAPE, ...FORGE],
  Connect: [...CONNECT, ...SETTINGS, ...SERVE],
  Share: SHARE,
};
