export { stripControl } from "./control.ts";
export { type FoundSecret, findSecrets } from "./find-secrets.ts";
export { type Places, shortenPaths } from "./paths.ts";
export { possiblePasswords } from "./possible-passwords.ts";
export { redact } from "./redact.ts";
