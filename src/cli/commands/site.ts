import { type ChildProcess, spawn } from "node:child_process";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../../vault-schema/user-error.ts";
import type { Published, Wishes } from "../../sharing/publish/publish.ts";
import { counted } from "../../text/wording.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import { hasTerminal } from "../ask.ts";
import { type Flags, vaultOf } from "../command-spec.ts";
import { reportFailure } from "../failure.ts";
import { print, styled } from "../terminal.ts";

const DEFAULT_PORT = 4747;

interface Options extends Wishes, Flags {
  port: number;
  open: boolean;
  out?: string;
  public?: true;
}

/** Except on Windows, other users can read a program's arguments, so the key is never one. */
function startBrowser(root: string, key: string): ChildProcess {
  const options = { stdio: "ignore", detached: true } as const;
  if (process.platform === "win32") return spawn("explorer", [`${root}${key}/`], options);
  if (process.platform !== "darwin") return spawn("xdg-open", [root], options);
  const script = spawn("osascript", { ...options, stdio: ["pipe", "ignore", "ignore"] });
  script.stdin.on("error", () => {}).end(`open location "${root}${key}/"\n`);
  return script;
}

async function serve(vault: Vault, { port: wanted, open }: Options): Promise<void> {
  const { port, key } = await (await import("../../site/serve.ts")).serveSite(vault.dir, wanted, reportFailure);
  const root = `http://127.0.0.1:${port}/`;
  if (wanted !== 0 && port !== wanted) print(`Port ${wanted} is taken.`);
  print("The vault is at ", styled("cyan", `${root}${key}/`), styled("dim", "  (Ctrl-C stops it)"));
  if (!open) return;
  startBrowser(root, key)
    .on("error", () => print("No browser could be started; open that address in one."))
    .unref();
}

async function write(vault: Vault, dir: string, published?: Published[]): Promise<void> {
  const { files, written, removed } = await (await import("../../site/export.ts")).exportSite(vault, dir, published);
  print(`${dir} holds ${counted(files, "file")}: ${written} written, ${removed} removed.`);
}

async function publish(vault: Vault, dir: string, options: Options): Promise<void> {
  const { keepChoices, planPublication, publishedIn } = await import("../../sharing/publish/publish.ts");
  const { askAboutPublication, printPublication } = await import("../views/publication.ts");
  const publication = await planPublication(vault, options);
  const isEmpty = publication.candidates.length + publication.refused.length === 0;
  printPublication(publication);
  const isAsked = hasTerminal() && !options.yes && publication.candidates.length > 0;
  if (options.dryRun || (isAsked && !(await askAboutPublication(publication)))) return print("Nothing was written.");
  const published = [...publishedIn(publication).values()];
  keepChoices(vault, publication);
  await write(vault, dir, published);
  print(
    isEmpty
      ? `It is empty, since no skill is trusted yet: one must first work in ${counted(vault.settings.skills.trust_sessions, "session")}.`
      : `It shows ${counted(published.length, "trusted skill")}, and nothing else of the vault.`,
  );
}

async function run(options: Options, command: Command): Promise<void> {
  const { out, public: isPublic, exclude, include, dryRun } = options;
  if (isPublic && out === undefined) throw new UserError("--public is for an export; add --out DIR", 2);
  if (!isPublic && (exclude || include || dryRun))
    throw new UserError("--exclude, --include and --dry-run are for a public export; add --public", 2);
  if (out === "") throw new UserError("--out needs a folder", 2);
  const vault = await vaultOf(command);
  if (out === undefined) return serve(vault, options);
  const dir = resolve(expandHome(out));
  if (isPublic) return publish(vault, dir, options);
  await write(vault, dir);
  print(
    "It shows your prompts and commands, so only you can open it and git ignores it. For a site to publish, add --public.",
  );
}

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError("A port is 0 to 65535.");
  return Number(value);
}

export default function define(command: Command): void {
  const port = new Option("--port <number>", "serve on this port, or on a free one if it is taken");
  command
    .addOption(port.argParser(portNumber).default(DEFAULT_PORT).conflicts("out"))
    .option("--no-open", "do not open the browser")
    .option("--out <dir>", "write a static site to this folder instead")
    .option("--public", "with --out: the trusted skills alone, without what tells whose they are")
    .option("--exclude <name...>", "with --public: leave these skills out, from now on")
    .option("--include <name...>", "with --public: publish these although they were excluded or could not be cleaned")
    .option("--dry-run", "with --public: list what would go out, and write nothing")
    .option("-y, --yes", "do not ask; what could not be cleaned stays out")
    .action(run);
}
