// The process that warm-node.ts starts. It runs the built programs one after another, each with its own arguments,
// folder, environment and input. Every file of the bundle is evaluated anew each time, so no command inherits another's
// state: only V8's compiled code is kept.
const { closeSync, createReadStream, openSync, readFileSync } = require("node:fs");
const Module = require("node:module");
const { dirname, join } = require("node:path");
const { receive, send } = require("./messages.cjs");

const DIST = join(__dirname, "../../dist");
const [REQUESTS, REPLIES] = [3, 4];
const { now } = Date;
const loadFile = Module._extensions[".js"];
const compiled = new Map();
let hasThreads = false;

/** Node's own loader compiles it, since nothing else can give a file its `import()`. */
function asFunction(filename) {
  const source = readFileSync(filename, "utf8").replace(/^#!.*/, "");
  const holder = new Module(filename);
  holder._compile(`module.exports = function (exports, require, module) {${source}\n}`, filename);
  const run = holder.exports;
  return (module) => run.call(module.exports, module.exports, (id) => module.require(id), module);
}

Module._extensions[".js"] = (module, filename) => {
  if (dirname(filename) !== DIST) return loadFile(module, filename);
  if (!compiled.has(filename)) compiled.set(filename, asFunction(filename));
  compiled.get(filename)(module);
};

function setEnvironment(env) {
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && process.env[name] !== value) process.env[name] = value;
  }
}

function setInput(path) {
  // A file is opened under the lowest free number.
  closeSync(0);
  openSync(path, "r");
  let stream;
  const get = () => (stream ??= createReadStream("", { fd: 0, autoClose: false }));
  Object.defineProperty(process, "stdin", { configurable: true, get });
}

/** Returns a function that takes off the listeners that were added since. */
function markListeners(emitter) {
  const all = () => emitter.eventNames().flatMap((name) => emitter.listeners(name).map((one) => [name, one]));
  const known = new Set(all().map(([, listener]) => listener));
  return () => {
    for (const [name, listener] of all()) if (!known.has(listener)) emitter.off(name, listener);
  };
}

function runNext() {
  const request = receive(REQUESTS);
  if (!request) return;
  const { args, cwd, env, input, clock } = request;
  process.chdir(cwd);
  setEnvironment(env);
  setInput(input);
  process.argv = [process.execPath, ...args];
  process.once("beforeExit", finish);
  if (clock) Module._load(clock, null);
  Module._load(args[0], null);
}

/** The event loop is empty, which is when a process of its own would have ended. */
function finish() {
  // An idle thread or a handler of "exit" expects a real end.
  if (hasThreads || process.listenerCount("exit") > 1) return;
  send(REPLIES, { status: process.exitCode ?? 0, hasEnded: false });
  for (const unlisten of marks) unlisten();
  for (const filename of Object.keys(require.cache)) delete require.cache[filename];
  process.exitCode = undefined;
  Date.now = now;
  setImmediate(runNext);
}

process.on("worker", () => {
  hasThreads = true;
});
process.on("exit", (status) => send(REPLIES, { status, hasEnded: true }));
const marks = [process, process.stdout, process.stderr].map(markListeners);
runNext();
