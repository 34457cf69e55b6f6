// Markdown nodes keep text from becoming markup. This keeps it from acting on a terminal, or on a host that loads it:
// hosts replace `$1` and `$ARGUMENTS`, run !`commands` and pull in @files, even inside code.
import type { RootContent } from "mdast";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { stripControl } from "../../redact/control.ts";
import { needsPowerShell } from "../../steps/index.ts";

const REPLACED = /\$(?=\d|ARGUMENTS|\{CLAUDE_)/g;
const FEATURE_START = /(?<=\s)(?=@|!`)|(?<=\$)(?=\d|ARGUMENTS|\{CLAUDE_)/;
const VARIABLE = /\\.|\$(?:(\d|ARGUMENTS\w*)|\{(CLAUDE_\w+)\})/g;
const QUOTED_OR_WORD = /'[^']*'|"(?:\\.|[^"\\])*"|(?:\\.|[^\s'"\\])+/g;

/** `${1}` is `$1` to a shell and nothing to a host. Empty quotes part an escaped `$` from what follows it. */
function withBraces(word: string, emptyQuotes: string): string {
  return word.replace(VARIABLE, (found, plain: string | undefined, host: string | undefined, offset: number) => {
    if (plain || host) return `\${${plain ?? `${host}-`}}`;
    return word.slice(offset + 1, offset + 12).search(REPLACED) === 0 ? found + emptyQuotes : found;
  });
}

/** To PowerShell two quotes are one, so a string is parted there by adding up its pieces. A variable keeps its braces. */
function joinedString(word: string): string {
  const quote = word.charAt(0);
  const pieces = (quote === '"' ? withBraces(word, "") : word).split(FEATURE_START);
  return pieces.length > 1 ? `(${pieces.join(`${quote}+${quote}`)})` : pieces.join("");
}

/** The same command to a shell, spelled so that no host finds a feature in it. */
export function inertCommand(command: string): string {
  const line = stripControl(command).replace(/\n+/g, " ");
  const spelled = line.replace(QUOTED_OR_WORD, (word, offset: number) => {
    if (/^["']/.test(word) && word.search(FEATURE_START) >= 0 && needsPowerShell(line)) return joinedString(word);
    const emptyQuotes = word.startsWith('"') ? '""' : "''";
    const parted = word.replace(/(?<=\s)(?=@|!`)/g, emptyQuotes);
    if (word.startsWith("'")) return parted.replace(REPLACED, () => "$''");
    const braced = withBraces(parted, emptyQuotes);
    // Code that holds a backtick is padded with spaces when it is written.
    const followsSpace = offset === 0 ? line.includes("`") : /\s/.test(line.charAt(offset - 1));
    if (!followsSpace || !/^(?:@[\w.~/]|!`)/.test(braced)) return braced;
    return /^[\w@./:~+=<>-]+$/.test(braced) ? `'${braced}'` : `''${braced}`;
  });
  // The backtick that closes the code would follow.
  return spelled.replace(/(?<=\s)!$|^!(?=.*``)/, "\\!");
}

export function inertProse(text: string): string {
  return stripControl(text)
    .replace(/\s+/g, " ")
    .replace(/!+(?=`)/g, "")
    .replace(/(?<=^|\s)@+(?=[\w.~/])/g, "")
    .replace(REPLACED, () => "$ ")
    .replace(/-{3,}/g, "--");
}

/** Commands in a person's or an agent's sentence stay code, so that the curator judges their risk. */
export function withCode(text: string): Phrase[] {
  const parts = text.replace(/`{3,}\w*/g, "`").split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 === 1 ? { type: "inlineCode", value: part.trim() } : part));
}

/** Makes every text and inline code of a tree inert, in place. */
export function disarm(nodes: RootContent[]): RootContent[] {
  nodes.forEach((node, index) => {
    if (node.type === "inlineCode") node.value = inertCommand(node.value);
    else if (node.type === "text") {
      // The mark may come to stand before the code only once a control character between them is gone.
      const prose = inertProse(node.value);
      node.value = nodes[index + 1]?.type === "inlineCode" ? prose.replace(/!+$/, "") : prose;
    } else if ("children" in node) disarm(node.children);
  });
  return nodes;
}
