/** What a merge settled in a way that the person should hear of. */
export interface Notice {
  kind: "conflict" | "overruled" | "renamed";
  /** Where to look. */
  path: string;
  reason: string;
}
