// The redactor cannot tell a password that nothing names from any other operand, so the person is asked.
import { commandsIn } from "../../procedure/index.ts";
import { possiblePasswords } from "../../redact/index.ts";
import { isMarkdown } from "../../text/asides.ts";

function isShellScript(path: string, text: string): boolean {
  return /\.(?:sh|bash|zsh|fish|ps1|bat|cmd)$|(?:^|\/)(?:makefile|justfile)$/i.test(path) || /^#!.*sh\b/.test(text);
}

function commandsOn(line: string, isShell: boolean): string[] {
  if (isShell) return /^\s*#/.test(line) ? [] : [line.replace(/^\s*\$ /, "")];
  const spans = [...line.matchAll(/(`+)(.+?)\1/g)].map(([, , code = ""]) => code.trim());
  const prose = line.replace(/^[\s>]*(?:[-*+$]|\d+[.)]) /, "");
  return spans.length > 0 ? spans : commandsIn({ role: "other", section: "", markdown: line, prose, code: [] });
}

/** One reason for each line that has such an operand. It gives only the operand's first letters. */
export function passwordDoubts(path: string, text: string, wasImported: (line: string) => boolean): string[] {
  const isScript = isShellScript(path, text);
  if (!isScript && !isMarkdown(path)) return [];
  let language: string | undefined;
  return text.split(/(?<!\\\r?)\n/).flatMap((joined) => {
    const fence = isScript ? null : /^[\s>]*(?:`{3,}|~{3,}) *([\w-]*)[^`]*$/.exec(joined);
    if (fence) language = language === undefined ? fence[1] : undefined;
    const isShell = isScript || /^(?:(?:ba|z|fi|pw)?sh|(?:power)?shell|console)$/i.test(language ?? "");
    if (fence || (language && !isShell) || joined.split(/\r?\n|\r/).every((line) => !line || wasImported(line)))
      return [];
    const commands = commandsOn(joined.replace(/\\\r?\n/g, " ").trimEnd(), isShell);
    return commands.flatMap((command) => {
      const words = possiblePasswords(command);
      const masked = words.reduce((shown, word) => shown.replaceAll(word, `${word.slice(0, 2)}…`), command.trim());
      return words.length > 0 ? `${path} has an operand that may be a password: \`${masked}\`` : [];
    });
  });
}
