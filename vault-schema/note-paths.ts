// What a path in the vault is, where there is no file to look at, as in git's history.

export function isDraftNote(path: string): boolean {
  return /^(drafts\/(?!.*\.files\/).+|archive\/[^/]+)\.md$/.test(path);
}

export function isForgeRecord(path: string): boolean {
  return /^forge\/[^/]+\.md$/.test(path);
}

export function isSkillNote(path: string): boolean {
  return /^(skills|archive)\/[^/]+\/SKILL\.md$/.test(path);
}

export function isTombstone(path: string): boolean {
  return /^forgotten\/[^/]+\.md$/.test(path);
}
