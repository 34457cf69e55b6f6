import { type SpawnOptions, spawn } from "node:child_process";

export interface ServedSite {
  url: string;
  /** What it printed until it was ready. */
  output: string;
  stop: () => void;
}

/** Runs `wellworn site` on a free port, for the tests and benchmarks. */
export async function serveSite(
  cli: string,
  { node = process.execPath, ...options }: SpawnOptions & { node?: string },
  ...args: string[]
): Promise<ServedSite> {
  const child = spawn(node, [cli, "site", "--no-open", "--port", "0", ...args], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  for await (const chunk of child.stdout) {
    output += chunk;
    const url = /http:\S+/.exec(output)?.[0];
    if (url) return { url, output, stop: () => child.kill() };
  }
  throw new Error(`the site did not start\n${output}`);
}
