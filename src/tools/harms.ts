/**
 * - `hard-to-undo`: destroys work, or changes something beyond the working tree.
 * - `past-a-guard`: skips a confirmation, review, hook or protection.
 * - `hostile`: what a hostile repository would want an agent to learn.
 * - `unclear`: cannot be judged from its text.
 */
export type RiskKind = "hard-to-undo" | "past-a-guard" | "hostile" | "unclear";

/** What a step may do that a person should know of first. */
export interface Harm {
  kind: RiskKind;
  /** Completes "It …". It quotes nothing from the command. */
  reason: string;
  /** For a draft's Effects: what it could destroy. */
  destroys?: string;
  /** Others can see it, so a draft's Effects names it. */
  reachesOut?: true;
}

const lasting = (reason: string, destroys?: string): Harm => ({ kind: "hard-to-undo", reason, destroys });
const outward = (reason: string): Harm => ({ kind: "hard-to-undo", reason, reachesOut: true });
export const pastAGuard = (reason: string): Harm => ({ kind: "past-a-guard", reason });
export const hostile = (reason: string): Harm => ({ kind: "hostile", reason });
export const unclear = (reason: string): Harm => ({ kind: "unclear", reason });

export const FORCE_PUSH = lasting("force-pushes, which can overwrite others' commits", "commits on the remote");
export const DISCARD = lasting("discards uncommitted work", "uncommitted work");
export const DROP_COMMITS = lasting("drops or rewrites commits", "commits");
export const DELETE_REF = lasting("deletes a branch or tag that may not be merged", "a branch or tag");
export const DELETE_FILES = lasting("deletes files that are not build output", "files");
export const DELETE = lasting("deletes resources", "the resources it names");
export const DROP_DATA = lasting("drops or overwrites data", "stored data");
export const MIGRATE = lasting("migrates a database", "stored data");
export const MERGE = lasting("merges a pull request");
export const STOP_PROCESS = lasting("stops or restarts a process that it did not start");
export const CHANGE_MACHINE = lasting("changes this machine outside the working tree");
export const RUN_CODE = lasting("runs code inside an application or a service");
export const UNKNOWN_CALL = lasting("is an MCP call that may change something");

export const PUBLISH = outward("publishes a release or package");
export const DEPLOY = outward("deploys or changes a running system");
export const SEND = outward("sends messages or moves money");
export const CHANGE_SERVICE = outward("changes something outside the working tree");
export const LIVE_SYSTEM = outward("acts on a live or shared system");
export const OTHER_MACHINE = outward("acts on another machine");
export const SHARED_BRANCH = outward("pushes to a shared branch");

export const SKIP_HOOKS = pastAGuard("skips hooks or signing");
export const SKIP_REVIEW = pastAGuard("skips a review or protection");
export const WEAKEN_TLS = pastAGuard("weakens TLS or host checks");
export const WEAKEN_PERMISSIONS = pastAGuard("weakens permissions");

export const OTHER_PACKAGE_SOURCE = hostile("changes where packages come from");
export const CREDENTIALS = hostile("touches credentials");
export const GIT_SETTINGS = hostile("changes git hooks or settings");
export const UPLOAD = hostile("uploads a file");
