// Three quarters of a short command's time go into starting Node and compiling the bundle. So each test worker keeps
// one Node, on the version under test, which runs the built CLI and the built hook again and again.
import { spawn, spawnSync } from "node:child_process";
import { closeSync, fstatSync, ftruncateSync, mkdtempSync, openSync, readSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openPipe, receive, send } from "./pipes.cjs";

/** The Node that the product runs on. */
export const NODE = process.env.WELLWORN_TEST_NODE ?? process.execPath;

const { WELLWORN_TEST_CODE_CACHE, WELLWORN_TEST_COLD, WELLWORN_TEST_TMPDIR } = process.env;

/** What makes a new process start sooner. */
export const QUICK_START = WELLWORN_TEST_CODE_CACHE && {
  WELLWORN_TEST_CODE_CACHE,
  NODE_OPTIONS: `--require "${join(import.meta.dirname, "code-cache.cjs")}"`,
};

/** The environment of a machine on which each command is a process of its own. Set for vitest, it holds for all. */
export const COLD = { WELLWORN_TEST_COLD: "1" };

/** Each command brings new classes, so optimised code would be thrown away at once. */
const V8_FLAGS = ["--no-opt", "--no-flush-bytecode", "--initial-old-space-size=256"];
const CLOCK = / --require "([^"]*\/clock\.cjs)"/g;
/** Node reads these only as it starts. */
const READ_AT_START = /^(NODE_(?!OPTIONS)|UV_|LANG|LC_)/;

let warm: ReturnType<typeof start> | undefined;
const waiting = [];

function start() {
  const folder = mkdtempSync(join(WELLWORN_TEST_TMPDIR, "warm-"));
  const [requests, replies] = ["requests", "replies"].map((name) => openPipe(join(folder, name)));
  const [stdout, stderr] = ["stdout", "stderr"].map((name) => openSync(join(folder, name), "a+"));
  const stdio = ["ignore", stdout, stderr, requests.read, replies.write];
  spawn(NODE, [...V8_FLAGS, join(import.meta.dirname, "warm-node-main.cjs"), folder], {
    env: { PATH: process.env.PATH, TZ: "UTC" },
    stdio,
  }).unref();
  for (const end of [requests.read, replies.write]) closeSync(end);
  return { requests: requests.write, replies: replies.read, stdout, stderr };
}

function takeText(file) {
  const bytes = Buffer.alloc(fstatSync(file).size);
  readSync(file, bytes, { position: 0 });
  ftruncateSync(file);
  return bytes.toString();
}

function inputFile(input) {
  if (input === undefined) return "/dev/null";
  const path = join(mkdtempSync(join(tmpdir(), "input-")), "stdin");
  writeFileSync(path, input);
  return path;
}

function runWarm(args, { cwd, env, input }) {
  warm ??= start();
  const [[, clock] = []] = env.NODE_OPTIONS.matchAll(CLOCK);
  send(warm.requests, { args, cwd, env, input: inputFile(input), clock });
  const { status = null, hasEnded = true, detached = [] } = receive(warm.replies) ?? {};
  waiting.push(...detached);
  const result = { status, stdout: takeText(warm.stdout), stderr: takeText(warm.stderr) };
  if (hasEnded) {
    for (const file of Object.values(warm)) closeSync(file);
    warm = undefined;
  }
  return result;
}

/** Runs the scans and reviews that warm hooks have started, and those that these start. */
export function runDetached() {
  while (waiting.length > 0) {
    const { args, ...options } = waiting.shift();
    runWarm(args, options);
  }
}

function needsNewProcess({ node, cwd, env, input, ...others }) {
  if (WELLWORN_TEST_COLD || env.WELLWORN_TEST_COLD || !QUICK_START) return true;
  if (node !== NODE || Object.keys(others).length > 0) return true;
  const hasPreload = env.NODE_OPTIONS?.replaceAll(CLOCK, "") !== QUICK_START.NODE_OPTIONS;
  return hasPreload || Object.keys(env).some((name) => READ_AT_START.test(name));
}

/**
 * As `spawnSync` of Node, for a program in dist/. It gets a process of its own with `COLD` or `cold: true`, with any
 * option besides `cwd`, `env` and `input`, and with a preload other than a clock.
 */
export function runBuilt(args, { node = NODE, cold = false, ...options }) {
  if (cold || needsNewProcess({ node, ...options })) return spawnSync(node, args, { encoding: "utf8", ...options });
  return runWarm(args, options);
}
