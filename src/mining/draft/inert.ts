// Markdown nodes keep text from becoming markup. This keeps it from acting on a terminal, or on a host that loads it:
// hosts replace `$1` and `$ARGUMENTS`, run !`commands` and pull in @files, even inside code.
import type { RootContent } from "mdast";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { stripControl } from "../../redact/control.ts";

const REPLACED = /\$(?:(\d|ARGUMENTS)|\{(CLAUDE_\w+)\})/g;
const QUOTED_OR_WORD = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\]+/g;

function oneLine(text: string): string {
  return stripControl(text).replace(/\s+/g, " ");
}

/** The same command to a shell, spelled so that no host finds a feature in it. */
export function inertCommand(command: string): string {
  const line = stripControl(command).replace(/[\r\n]+/g, " ");
  return line.replace(QUOTED_OR_WORD, (word, offset: number) => {
    const quote = /^["']/.exec(word)?.[0] ?? "";
    // Closing and reopening the quotes parts two characters and changes nothing.
    const parted = word.replace(/(?<=\s)(?=@|!`)/g, quote + quote);
    if (quote === "'") return parted.replace(REPLACED, (found) => `$''${found.slice(1)}`);
    const braced = parted.replace(REPLACED, (_, plain?: string, host?: string) =>
      plain ? `\${${plain}}` : `\${${host}-}`,
    );
    const startsWord = offset > 0 && /\s/.test(line.charAt(offset - 1));
    if (!startsWord || !/^(?:@[\w.~/]|!`)/.test(braced)) return braced;
    return /^[\w@./:~+=<>-]+$/.test(braced) ? `'${braced}'` : `''${braced}`;
  });
}

export function inertProse(text: string): string {
  return oneLine(text)
    .replace(REPLACED, (found) => `$ ${found.slice(1)}`)
    .replace(/(?<=^|\s)@(?=[\w.~/])|!(?=`)/g, "")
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
    if (node.type === "inlineCode") node.value = inertCommand(node.value).replace(/^(?=!`)/, "''");
    else if (node.type === "text")
      node.value = inertProse(nodes[index + 1]?.type === "inlineCode" ? node.value.replace(/!$/, "") : node.value);
    else if ("children" in node) disarm(node.children);
  });
  return nodes;
}
