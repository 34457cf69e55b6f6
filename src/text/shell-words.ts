// A text as one word of a shell's command line.

export function posixQuoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Quoted only if it needs to be. */
export function posixWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : posixQuoted(word);
}

export function posixLine(words: string[]): string {
  return words.map(posixWord).join(" ");
}

/** PowerShell takes the curled ones for quotes too. */
export function powerShellQuoted(word: string): string {
  return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
