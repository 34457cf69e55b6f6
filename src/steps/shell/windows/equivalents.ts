// The POSIX command that does what a command of Windows does, so that one set of rules judges both.
import { parametersOf } from "./parameters.ts";

type Translation = (argv: string[]) => string[];

/** Stands for what is piped in, as it does for `xargs`. */
const orInput = (paths: string[]): string[] => (paths.length > 0 ? paths : ["{}"]);
const withoutSwitches = (argv: string[]): string[] => argv.slice(1).filter((word) => !/^\/-?\w+(?::\S*)?$/.test(word));

const onPaths =
  (program: string): Translation =>
  (argv) => [program, ...orInput(parametersOf(argv, ["path"]).get("path"))];

const toDestination =
  (program: string, destination: string): Translation =>
  (argv) => {
    const { get } = parametersOf(argv, ["path", destination]);
    return [program, ...orInput(get("path")), get(destination)[0] ?? "."];
  };

function newItem(argv: string[]): string[] {
  const { get } = parametersOf(argv, ["path"]);
  const paths = get("path").length > 0 ? get("path") : ["."];
  return ["touch", ...paths.map((path) => [path, ...get("name")].join("/"))];
}

function search(argv: string[]): string[] {
  const { get } = parametersOf(argv, ["pattern", "path"]);
  return ["grep", "pattern", ...get("path")];
}

function request(argv: string[]): string[] {
  const { get, has } = parametersOf(argv, ["uri"]);
  const option = (flag: string, name: string): string[] => get(name).flatMap((value) => [flag, value]);
  const method = [...get("method"), ...get("custommethod")][0]?.toUpperCase();
  // Parameters that come in a table, as in `@request`, may name any method.
  const isSplatted = argv.some((word) => /^@\w/.test(word));
  return [
    "curl",
    ...(method || isSplatted ? ["-X", method ?? "POST"] : []),
    ...(has("body") || has("form") ? ["-d", "body"] : []),
    ...(has("skipcertificatecheck") ? ["-k"] : []),
    ...option("-T", "infile"),
    ...option("-o", "outfile"),
    ...get("uri"),
  ];
}

function robocopy(argv: string[]): string[] {
  const [from = ".", to = "."] = withoutSwitches(argv);
  const deletes = argv.some((word) => /^\/(?:mir|purge|move?)$/i.test(word));
  return deletes ? ["rsync", "--delete", from, to] : ["cp", from, to];
}

const withOperands =
  (program: string): Translation =>
  (argv) => [program, ...withoutSwitches(argv)];

const TRANSLATIONS = new Map<string, Translation>([
  ["Remove-Item", onPaths("rm")],
  ["Clear-Content", onPaths("rm")],
  ["Get-Content", onPaths("cat")],
  ["Get-ChildItem", onPaths("ls")],
  ["Get-Item", onPaths("ls")],
  ["Test-Path", onPaths("ls")],
  ["New-Item", newItem],
  ["Select-String", search],
  ["Copy-Item", toDestination("cp", "destination")],
  ["Move-Item", toDestination("mv", "destination")],
  ["Rename-Item", toDestination("mv", "newname")],
  ["Expand-Archive", toDestination("cp", "destinationpath")],
  ["Compress-Archive", toDestination("cp", "destinationpath")],
  ["Invoke-WebRequest", request],
  ["Invoke-RestMethod", request],
  ["robocopy", robocopy],
  ["xcopy", withOperands("cp")],
]);

/** Commands of cmd itself, whose names mean something else or nothing in other shells. */
const OF_CMD = new Map(
  Object.entries({ del: "rm", erase: "rm", rd: "rm", rmdir: "rm", copy: "cp", move: "mv", ren: "mv", md: "mkdir" }),
);

export function posixEquivalent(program: string, argv: string[], isCmd: boolean): string[] | undefined {
  const builtIn = isCmd ? OF_CMD.get(program) : undefined;
  return (builtIn ? withOperands(builtIn) : TRANSLATIONS.get(program))?.(argv);
}
