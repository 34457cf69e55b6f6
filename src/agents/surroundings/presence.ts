// What a skill may need of its surroundings, and whether that is there.

/** `folders` are where in the project it may lie, with "" for the root. */
export type ProjectNeed = { name: string; folders: string[] } & (
  | { kind: "script" | "folder" }
  /** A path that stands in a sentence may be given from any folder. */
  | { kind: "path"; inProse?: true }
  /** `anyPackage` when the command picks a package of a workspace. */
  | { kind: "task"; runner: string; anyPackage: boolean }
);

/** Undefined where it cannot be told. */
export type Presence = boolean | undefined;
