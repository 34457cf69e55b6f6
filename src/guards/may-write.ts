const SIGN =
  /(?<![=-])>>?(?![>&]|\s*\/dev\/null)|\btee\b|(?:Set|Add)-Content|Out-File|Tee-Object|::WriteAll|\b(?:g?sed|perl|ruby|yq)\b[^|]{0,200}\s-(?:\w*i|-in-?place)/;

/** False for most commands, which spares them the shell parser. */
export function mayWrite(command: string): boolean {
  return SIGN.test(command);
}
