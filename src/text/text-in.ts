/** Every string and number in a value, a line each. */
export function textIn(value: unknown): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  return typeof value === "object" && value !== null ? Object.values(value).map(textIn).join("\n") : "";
}
