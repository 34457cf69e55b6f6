export { mayHoldPassword, namesSecret } from "./call-values.ts";
export { stripControl } from "./control.ts";
export { findSecrets } from "./find-secrets.ts";
export { shortenPaths } from "./paths.ts";
export { possiblePasswords } from "./possible-passwords.ts";
export { redact } from "./redact.ts";
