// A tool's argument can be a secret that its own name does not mark: `{ "field": "Password", "text": "…" }`.
import { labelsIn } from "./labels.ts";
import { looksChosen } from "./possible-passwords.ts";
import { kindOfName } from "./secret-names.ts";

/** Whether the text speaks of a secret, so that what stands beside it may be that secret. */
export function namesSecret(text: string): boolean {
  return labelsIn(text).some(({ isSure }) => isSure) || (text.match(/[\w.-]+/g) ?? []).some(kindOfName);
}

export function mayHoldPassword(value: string): boolean {
  return value.split(/[\s"',:[\]{}]+/).some(looksChosen);
}
