import { type ChildProcess, spawn } from "node:child_process";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../../vault-schema/user-error.ts";
import { counted } from "../../text/wording.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import { vaultOf } from "../command-spec.ts";
import { reportFailure } from "../failure.ts";
import { print, styled } from "../terminal.ts";

const DEFAULT_PORT = 4747;

interface Options {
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

async function publicContents(vault: Vault): Promise<string> {
  const { length } = await (await import("../../site/pages/public.ts")).trustedSkills(vault);
  return length > 0
    ? `It shows ${counted(length, "trusted skill")}, and nothing else of the vault.`
    : `It is empty, since no skill is trusted yet: one must first work in ${counted(vault.settings.skills.trust_sessions, "session")}.`;
}

async function write(vault: Vault, out: string, isPublic: boolean): Promise<void> {
  if (out === "") throw new UserError("--out needs a folder", 2);
  const dir = resolve(expandHome(out));
  const { exportSite } = await import("../../site/export.ts");
  const { files, written, removed } = await exportSite(vault, dir, isPublic ? "public" : "exported");
  print(`${dir} holds ${counted(files, "file")}: ${written} written, ${removed} removed.`);
  print(
    isPublic
      ? await publicContents(vault)
      : "It shows your prompts and commands, so only you can open it and git ignores it. For a site to publish, add --public.",
  );
}

async function run(options: Options, command: Command): Promise<void> {
  const { out, public: isPublic = false } = options;
  if (isPublic && out === undefined) throw new UserError("--public is for an export; add --out DIR", 2);
  const vault = await vaultOf(command);
  await (out === undefined ? serve(vault, options) : write(vault, out, isPublic));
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
    .option("--public", "with --out: the trusted skills alone")
    .action(run);
}
