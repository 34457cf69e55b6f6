/** Something hard to undo. */
export interface Harm {
  reason: string;
  /** For a draft's Effects: what it could destroy. */
  destroys?: string;
  /** Others can see it, so a draft's Effects names it. */
  reachesOut?: true;
  /** Only a name suggests it, on a program that no rule knows. */
  isGuess?: true;
}

export const FORCE_PUSH: Harm = {
  reason: "force-pushes, which can overwrite others' commits",
  destroys: "commits on the remote",
};
export const DISCARD: Harm = { reason: "discards uncommitted work", destroys: "uncommitted work" };
export const DROP_COMMITS: Harm = { reason: "drops or rewrites commits", destroys: "commits" };
export const DELETE_REF: Harm = {
  reason: "deletes a branch or tag that may not be merged",
  destroys: "a branch or tag",
};
export const DELETE_FILES: Harm = { reason: "deletes files that are not build output", destroys: "files" };
export const DELETE: Harm = { reason: "deletes resources", destroys: "the resources it names" };
export const DROP_DATA: Harm = { reason: "drops or overwrites data", destroys: "stored data" };
export const MERGE: Harm = { reason: "merges a pull request" };
export const PUBLISH: Harm = { reason: "publishes a release or package", reachesOut: true };
export const DEPLOY: Harm = { reason: "deploys or changes a running system", reachesOut: true };
export const MIGRATE: Harm = { reason: "migrates a database", destroys: "stored data" };
export const SEND: Harm = { reason: "sends messages or moves money", reachesOut: true };
export const CHANGE_SERVICE: Harm = { reason: "changes something outside the working tree", reachesOut: true };
export const LIVE_SYSTEM: Harm = { reason: "acts on a live or shared system", reachesOut: true };
export const OTHER_MACHINE: Harm = { reason: "acts on another machine", reachesOut: true };
export const SHARED_BRANCH: Harm = { reason: "pushes to a shared branch", reachesOut: true };
export const STOP_PROCESS: Harm = { reason: "stops or restarts a process that it did not start" };
export const CHANGE_MACHINE: Harm = { reason: "changes this machine outside the working tree" };
export const RUN_CODE: Harm = { reason: "runs code inside an application or a service" };
