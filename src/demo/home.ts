import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeDemoHistory } from "./history.ts";

/** The variables by which a host's folders, or the vault, are found. */
const LOCATING = /^(HOME|USERPROFILE|CLAUDE_.*|CODEX_.*|GEMINI_.*|OPENCODE_.*|COPILOT_.*|PI_.*|FACTORY_.*|XDG_.*)$/i;

/** Runs `work` as if on a machine that has the demo's history and nothing else, so the person's own is never read. */
export async function inDemoHome<T>(work: () => Promise<T>): Promise<T> {
  const home = mkdtempSync(join(tmpdir(), "wellworn-demo-home-"));
  const own = Object.entries(process.env).filter(([name]) => LOCATING.test(name));
  for (const [name] of own) delete process.env[name];
  Object.assign(process.env, { HOME: home, USERPROFILE: home });
  try {
    writeDemoHistory(home, Date.now());
    return await work();
  } finally {
    delete process.env.HOME;
    delete process.env.USERPROFILE;
    Object.assign(process.env, Object.fromEntries(own));
    rmSync(home, { recursive: true });
  }
}
