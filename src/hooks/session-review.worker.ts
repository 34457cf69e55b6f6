// A process of its own, so that no scan waits for the agent. The runner's time limit ends it.
import { reviewSessions } from "../actions/author/review-session.ts";
import { logFailure } from "../agents/hook-log.ts";
import { openVault } from "../vault/vault.ts";

const [dir = "", ...sessions] = process.argv.slice(2);
try {
  await reviewSessions(await openVault(dir), sessions);
} catch (error) {
  await logFailure({ dir }, "session review", error);
}
