import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { NODE } from "./machine.ts";

/**
 * Puts a scripted `claude` first on a machine's PATH, and leaves no room there for any other agent. `body` is
 * JavaScript that may use `prompt`, `answer(text)`, `fail(text)`, `fs` and `spawn`. Returns what it was last given.
 */
export function fakeAgent(machine, body: string) {
  const bin = join(machine.home, "bin");
  const record = join(machine.home, "call.json");
  mkdirSync(bin, { recursive: true });
  const script = `#!${NODE}
    const fs = require("node:fs");
    const { spawn } = require("node:child_process");
    const prompt = fs.readFileSync(0, "utf8");
    const result = (is_error) => (result) => console.log(JSON.stringify({ type: "result", subtype: "success", is_error, result }));
    const [answer, fail] = [result(false), result(true)];
    fs.writeFileSync(${JSON.stringify(record)}, JSON.stringify({ prompt, args: process.argv.slice(2), cwd: process.cwd() }));
    ${body}`;
  writeFileSync(join(bin, "claude"), script);
  chmodSync(join(bin, "claude"), 0o755);
  withoutAgents(machine);
  return () => (existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : undefined);
}

/** The PATH then holds git and nothing else. */
export function withoutAgents(machine) {
  const bin = join(machine.home, "bin");
  mkdirSync(bin, { recursive: true });
  const git = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "git"))
    .find(existsSync);
  if (!existsSync(join(bin, "git"))) symlinkSync(git, join(bin, "git"));
  machine.env.PATH = bin;
}

export function answering(machine, text: string) {
  return fakeAgent(machine, `answer(${JSON.stringify(text)})`);
}
