// Importing one of Node's own modules reads every property of it, and so loads all that it keeps for later: streams
// for `fs`, the terminal for `process`, Web Crypto for `crypto`. Asking Node for it loads only the module.

const IMPORT = /^import (?:([\w$]+),? )?(?:(\{[^}]*\}) )?from ("node:[\w/]+");$/gm;

function lookUp(_: string, whole: string | undefined, named: string | undefined, id: string): string {
  const targets = [whole, named?.replaceAll(" as ", ": ")].filter((target) => target !== undefined);
  return targets.map((target) => `const ${target} = globalThis.process.getBuiltinModule(${id});`).join(" ");
}

export function plainBuiltins(): { name: string; renderChunk: (code: string) => string } {
  return { name: "plain-builtins", renderChunk: (code) => code.replace(IMPORT, lookUp) };
}
