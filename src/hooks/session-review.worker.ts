// A process of its own, so that no scan waits for the agent. The runner's time limit ends it.

import { logFailure } from "../agents/hook-log.ts";
import { reviewSessions } from "../guards/review/review-session.ts";
import { openVault } from "../vault/vault.ts";

const [dir = "", ...sessions] = process.argv.slice(2);
openVault(dir)
  .then((vault) => reviewSessions(vault, sessions))
  .catch((error) => logFailure({ dir }, "session review", error));
