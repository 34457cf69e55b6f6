import { names } from "../../text/word-list.ts";
import { programName } from "./simple-command.ts";
import { parametersOf } from "./windows/parameters.ts";

const SCRIPT_OPTIONS = /^(?:-[A-Za-z0-9]*e|-f|--expression|--file)$/;
const STREAM_EDITORS = names("sed gsed perl ruby yq");
const WRITING_CMDLETS = names("Set-Content Add-Content Out-File Tee-Object Export-Csv");

export function isDevice(path: string): boolean {
  return /^\/dev\/(?:null|std(?:out|err|in)|tty|fd\/\d+)$|^(?:nul|\$null|-)$/i.test(path);
}

/** Temporary files and logs, whose writing is no part of the work. */
export function isScratch(path: string): boolean {
  if (path.includes("..")) return false;
  return /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)\/.|^\$\{?(?:TMPDIR|TMP|TEMP|RUNNER_TEMP)\}?\/.|^~\/AppData\/Local\/Temp\/.|\.log$/.test(
    path,
  );
}

/** The files that `tee` or a cmdlet writes, or that a stream editor changes in place. */
export function filesEditedBy(argv: string[]): string[] {
  const program = programName(argv[0] ?? "");
  if (WRITING_CMDLETS.has(program)) return parametersOf(argv, ["path", "value"]).get("path");
  if (program !== "tee" && !STREAM_EDITORS.has(program)) return [];
  const args = argv.slice(1);
  if (program === "tee") return args.filter((arg) => !arg.startsWith("-") && !arg.startsWith(">("));
  if (!args.some((arg) => /^-[Enprsalw0-9]*i|^--in-?place/.test(arg))) return [];

  // BSD sed takes the backup suffix as a word of its own, usually an empty one.
  const operands = args.filter(
    (arg, index) => arg !== "" && !arg.startsWith("-") && !SCRIPT_OPTIONS.test(args[index - 1] ?? ""),
  );
  return args.some((arg) => SCRIPT_OPTIONS.test(arg)) ? operands : operands.slice(1);
}
