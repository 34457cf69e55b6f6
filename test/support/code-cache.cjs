// Loaded into each Node that a test starts. A third of a command's time goes into compiling the bundle, so the first
// run of each command keeps V8's bytecode for the later ones. Node's own compile cache is missing from Node 20.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const Module = require("node:module");
const { basename, dirname, join } = require("node:path");
const { Script } = require("node:vm");

const DIST = join(__dirname, "../../dist");
const [, program = "", firstArgument = ""] = process.argv;
const command = `${basename(program)} ${/^[a-z]*/.exec(firstArgument)}`;
const folder = join(process.env.WELLWORN_TEST_CODE_CACHE, command);
const compile = Module.prototype._compile;
const unkept = new Map();

/** At the exit, when the bytecode also holds the functions that were compiled on their first call. */
function keep() {
  for (const [path, script] of unkept) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.${process.pid}`, script.createCachedData());
    renameSync(`${path}.${process.pid}`, path);
  }
}

function compileFromCache(source, filename, ...rest) {
  // Only Node's own loader can compile a first line of `#!`, or give a file its `import()`.
  if (dirname(filename) !== DIST || source.startsWith("#!") || source.includes("await import(")) {
    return compile.call(this, source, filename, ...rest);
  }
  const path = join(folder, basename(filename));
  const cachedData = existsSync(path) ? readFileSync(path) : undefined;
  const script = new Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData) unkept.set(path, script);
  return script
    .runInThisContext()
    .call(this.exports, this.exports, Module.createRequire(filename), this, filename, DIST);
}

if (dirname(program) === DIST && require("node:worker_threads").isMainThread) {
  // A command ends before optimised code, or marking garbage on other threads, would pay.
  require("node:v8").setFlagsFromString("--no-opt --no-incremental-marking");
  Module.prototype._compile = compileFromCache;
  process.on("exit", keep);
}
