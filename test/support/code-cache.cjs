// Loaded into each Node that a test starts. A third of a command's time goes into compiling the bundle, so V8's
// bytecode is kept from one start to the next. Node's own compile cache is missing from Node 20.
const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const Module = require("node:module");
const { basename, dirname, join } = require("node:path");
const { setFlagsFromString } = require("node:v8");
const { Script } = require("node:vm");
const { isMainThread } = require("node:worker_threads");

const DIST = join(__dirname, "../../dist");
const compile = Module.prototype._compile;

function scriptOf(code, filename) {
  const path = join(process.env.WELLWORN_TEST_CODE_CACHE, basename(filename));
  if (existsSync(path)) return new Script(code, { filename, cachedData: readFileSync(path) });
  // Left to itself V8 compiles a function on its first call, and the bytecode would lack nearly all.
  setFlagsFromString("--no-lazy");
  const script = new Script(code, { filename });
  setFlagsFromString("--lazy");
  writeFileSync(`${path}.${process.pid}`, script.createCachedData());
  renameSync(`${path}.${process.pid}`, path);
  return script;
}

function compileFromCache(source, filename, ...rest) {
  // Only Node's own loader can compile a first line of `#!`, or give a file its `import()`.
  if (dirname(filename) !== DIST || source.startsWith("#!") || /(await|=) import\(/.test(source)) {
    return compile.call(this, source, filename, ...rest);
  }
  const run = scriptOf(Module.wrap(source), filename).runInThisContext();
  return run.call(this.exports, this.exports, Module.createRequire(filename), this, filename, DIST);
}

if (isMainThread && dirname(process.argv[1] ?? "") === DIST) {
  // Once a flag is changed, Node has to compile its own modules too.
  for (const name of ["child_process", "crypto", "os"]) require(`node:${name}`);
  // A command ends before optimised code, or marking garbage on other threads, would pay.
  setFlagsFromString("--no-opt --no-incremental-marking --no-regexp-tier-up");
  Module.prototype._compile = compileFromCache;
}
