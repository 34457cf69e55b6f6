// A command imports far more than one run of it uses: a parser for what is in the cache, a writer for what has not
// changed. So each chunk, and each of Node's own modules, is required when one of its exports is first used.
import type { Rolldown } from "tsdown";

/** Node has loaded `fs` and `path` before any script runs. */
const IMPORT = /^(?:const|let) ((?:require|node(?!_(?:fs|path) ))_[\w$]+) = (require\("[^"]+"\));$/gm;
/** A name of Rolldown's making, where it is read. */
const USE = /(?<![\w$"]|let )(?:require|node)_[\w$]+(?![\w$]| = )/g;

export function withLateRequires(code: string): string {
  const calls = new Map([...code.matchAll(IMPORT)].map(([, name, call]) => [name, call]));
  return code
    .replace(IMPORT, "let $1;")
    .replace(USE, (name) => (calls.has(name) ? `(${name} ??= ${calls.get(name)})` : name));
}

export function lateRequires(): Rolldown.Plugin {
  return {
    name: "late-requires",
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) if (chunk.type === "chunk") chunk.code = withLateRequires(chunk.code);
    },
  };
}
