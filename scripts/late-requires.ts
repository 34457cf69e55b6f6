// A command imports far more than one run of it uses: a parser for what is in the cache, a writer for what has not
// changed. So each chunk, and each of Node's own modules, is required when one of its exports is first used.
import type { Rolldown } from "tsdown";

/** Node has loaded `fs` and `path` before any script runs. */
const IMPORT = /^(?:const|let) ((?:require|node(?!_(?:fs|path) ))_[\w$]+) = (require\("[^"]+"\));$/gm;
/** Runs a CommonJS library that lies in another chunk. */
const LIBRARY = /^var (import_[\w$]+) = (.*\)\.require_[\w$]+\(\).*);$/gm;
/** A name of Rolldown's making, where it is read. */
const USE = /(?<![\w$"]|var |[^.]\.)(?:require|node|import)_[\w$]+(?![\w$]| \?*= )/g;

function deferred(code: string, declaration: RegExp): string {
  const values = new Map([...code.matchAll(declaration)].map(([, name, value]) => [name, value]));
  return code
    .replace(declaration, "var $1;")
    .replace(USE, (name) => (values.has(name) ? `(${name} ??= ${values.get(name)})` : name));
}

export function withLateRequires(code: string): string {
  return deferred(deferred(code, IMPORT), LIBRARY);
}

export function lateRequires(): Rolldown.Plugin {
  return {
    name: "late-requires",
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) if (chunk.type === "chunk") chunk.code = withLateRequires(chunk.code);
    },
  };
}
