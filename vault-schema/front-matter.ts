type Scalar = string | number | boolean;
export type FieldValue = Scalar | string[] | Record<string, string | undefined>;
export type Fields = Record<string, FieldValue | undefined>;

const PLAIN = /^(?:[\p{L}/]|~\/)[\p{L}\p{N} ,./()'"_+@`<>=?!;:-]*$/u;
const NOT_PLAIN = /: |:$| $|---|^(?:true|false|null|yes|no|on|off|y|n|e[-+]?\d+)$/i;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/**
 * A JSON string is a YAML string, and always one line. `---` is escaped as well, because the reference validator
 * for skills ends the front matter at the next one, even inside a value.
 */
function scalar(value: Scalar): string {
  if (typeof value !== "string") return String(value);
  if (TIMESTAMP.test(value) || (PLAIN.test(value) && !NOT_PLAIN.test(value))) return value;
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]|-(?=--)/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Any value as the string that `metadata` asks for. */
export function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return Array.isArray(value) && value.every((item) => typeof item === "string")
    ? value.join(", ")
    : JSON.stringify(value);
}

/** One field in block style, which strict YAML readers require. Ends without a newline. */
export function writeField(key: string, value: FieldValue): string {
  if (typeof value !== "object") return `${key}: ${scalar(value)}`;
  const lines = Array.isArray(value)
    ? value.map((item) => `- ${scalar(item)}`)
    : Object.entries(value).flatMap(([name, text]) => (text === undefined ? [] : `${scalar(name)}: ${scalar(text)}`));
  return [`${key}:`, ...lines].join("\n  ");
}

/** Undefined fields and empty lists are left out. */
export function writeFrontMatter(fields: Fields): string {
  let text = "---\n";
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined || (Array.isArray(value) && value.length === 0)) continue;
    text += `${writeField(key, value)}\n`;
  }
  return `${text}---\n`;
}
