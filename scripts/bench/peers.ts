// Other programs that read the same transcripts. Both only add up tokens: ccusage 18 in JavaScript, and 20 natively.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runNode, type Timed } from "./measure.ts";

const FOLDER = join(import.meta.dirname, "peers");
const PEERS = { "ccusage 18": "ccusage-18/dist/index.js", "ccusage 20": "ccusage-20/src/cli.js" };

/** Their versions are exact, and they depend on nothing but a build for each platform, so they need no lock file. */
function install(): void {
  const args = ["install", "--no-package-lock", "--no-bin-links", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", args, { cwd: FOLDER, stdio: ["ignore", "ignore", "inherit"] });
}

/** They take Claude Code's own folders, each of which holds a `projects`. */
function clientFolders(history: string): string[] {
  const entries = readdirSync(history, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory() && entry.name === "projects").map((entry) => entry.parentPath);
}

/** By name. None for a history that is not laid out as Claude Code keeps it. */
export function peersOn(history: string, home: string): Record<string, Timed> {
  const folders = clientFolders(history);
  if (folders.length === 0) return {};
  if (!Object.values(PEERS).every((program) => existsSync(join(FOLDER, "node_modules", program)))) install();
  function addUp(program: string): void {
    const args = [join(FOLDER, "node_modules", program), "daily", "--offline", "--json"];
    const { stdout } = runNode(args, { home, env: { CLAUDE_CONFIG_DIR: folders.join() } });
    if (!JSON.parse(stdout).totals?.totalTokens) throw new Error(`${program} found no tokens in ${history}`);
  }
  return Object.fromEntries(Object.entries(PEERS).map(([name, program]) => [name, { run: () => addUp(program) }]));
}
