import { command } from "../../tools/ecosystem.ts";
import { hasRole } from "../../tools/index.ts";
import { type Action, actionsOf, operandsOf } from "../actions.ts";

const ADDRESS = /^(?:git\+)?(?:https?|ftp|ssh):\/\/|^(?:github|gitlab):/;
const LOOPBACK = /^(?:\w+:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::[\w<>${}]+)?(?:[/?]|$)/;

const INSTALLS = /^\S+(?: pip| tool| global)? (?:install|i|add|get|require|binstall|inject)(?= )/;
const INSTALL_VALUED =
  /^(?:-r|-c|-e|--requirement|--path|--filter|-F|--prefix|--cwd|--root|--features|--bin|--target|--python|--group|--extra|--version|--with)$/;
const RUNS_PACKAGE = /^(?:npx|bunx|pnpx|uvx|pipx)$/;

/** The words up to its verb, if it installs packages. */
function installVerb({ program, line }: Action): string | undefined {
  return hasRole(program, "installer") ? INSTALLS.exec(line)?.[0] : undefined;
}

function addressesIn({ argv }: Action): string[] {
  return argv.filter((word) => ADDRESS.test(word) && !LOOPBACK.test(word));
}

/** The addresses that it downloads from or sends to, this machine aside. */
export function addressesOf(action: Action): string[] {
  const { program, line } = action;
  const reaches =
    hasRole(program, "downloader") ||
    installVerb(action) !== undefined ||
    /^(?:git (?:clone|remote|submodule)|deno|kubectl|uv run)/.test(line);
  return reaches ? addressesIn(action) : [];
}

/** Whether a word is the address of a service or a file on another machine. */
export function isElsewhere(word: string): boolean {
  const host = word.replace(/(?<=:\/\/)[^/@]*@/, "");
  return (
    /^(?!file:|sqlite)[a-z][\w+]*:\/\/\w|^[\w.-]+@[\w.-]+:/.test(host) && !LOOPBACK.test(host.replace(/^[\w+]+:/, "x:"))
  );
}

export function staysOnThisMachine({ argv }: Action): boolean {
  return argv.some((word) => LOOPBACK.test(word)) && !argv.some((word) => ADDRESS.test(word) && !LOOPBACK.test(word));
}

function packagesOf(action: Action): string[] {
  const { argv, runners, command: simple } = action;
  const fetchesToRun = runners.some((runner) => RUNS_PACKAGE.test(runner)) || /^\S+ (?:dlx|x) /.test(simple.text);
  const fetched = fetchesToRun ? argv.slice(0, 1) : [];
  const verb = installVerb(action);
  if (!verb) return fetched;
  const isPackage = (word: string, index: number): boolean =>
    index >= verb.split(" ").length && !/^[-./~]/.test(word) && !INSTALL_VALUED.test(argv[index - 1] ?? "");
  return [...fetched, ...argv.filter(isPackage)];
}

/** The named packages that a command fetches or runs, and its URLs, since any program may fetch one. */
export function fetchedBy(commandText: string): string[] {
  return [
    ...new Set(actionsOf(commandText).actions.flatMap((action) => [...addressesIn(action), ...packagesOf(action)])),
  ];
}

export function installsFromAddress(action: Action): boolean {
  return (
    (installVerb(action) !== undefined && addressesOf(action).length > 0) ||
    (action.runners.length > 0 && ADDRESS.test(action.argv[0] ?? "")) ||
    /^(?:deno|uv|kubectl) .*https?:\/\//.test(action.line)
  );
}

const UPLOADS = [
  command("curl", "-T|--upload-file"),
  /^curl .*(?:-d|--data[\w-]*|--json|-F|--form)[ =]?(?:[\w[\]-]+=)?(?:@|<(?![\w-]+>))/,
  command("wget", "--post-file|--body-file"),
  /^(?:https?|xh) .* \w*=?@\S/,
  command("sftp|ftp|nc|ncat|netcat|socat"),
];

export function uploads(action: Action): boolean {
  const { program, line, command: simple } = action;
  if (staysOnThisMachine(action) || /^nc -\w*z/.test(line)) return false;
  if (UPLOADS.some((pattern) => pattern.test(line))) return true;
  const sendsInput = simple.reads.length > 0 || simple.pipedFrom.length > 0;
  if (program === "ssh") return sendsInput;
  if (hasRole(program, "downloader"))
    return (
      sendsInput || simple.substitutions.some(({ program: inner }) => /^(?:cat|base64|env|printenv|tar|)$/.test(inner))
    );
  const copies =
    /^(?:scp|rsync|rclone|gsutil)$/.test(program) || /^(?:aws s3|gcloud storage) (?:cp|sync|mv) /.test(line);
  const paths = operandsOf(action).filter((word) => /[/.:]/.test(word));
  return copies && /^[^/\s]{2,}:/.test(paths.at(-1) ?? "");
}
