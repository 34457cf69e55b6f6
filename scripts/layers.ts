// The direction in which imports run. A folder may import from the rows above its own, and from no other.
import { posix } from "node:path";

const LAYERS: string[][] = [
  ["vault-schema"],
  ["src/text"],
  ["src/redact"],
  ["src/demo"],
  ["src/tools"],
  ["src/steps"],
  ["src/hosts"],
  ["src/procedure"],
  ["src/mining"],
  ["src/curator"],
  ["src/search"],
  ["src/handbook"],
  ["src/vault"],
  ["src/capture"],
  ["src/agents"],
  ["src/lookup"],
  ["src/drafting"],
  ["src/lifecycle"],
  ["src/writing"],
  ["src/curating"],
  ["src/deciding"],
  ["src/forgetting"],
  ["src/scanning"],
  ["src/looking"],
  ["src/authoring"],
  ["src/forge"],
  ["src/guards"],
  ["src/sharing"],
  ["src/setup"],
  ["src/hooks"],
  ["src/mcp"],
  ["src/site"],
  ["src/cli"],
  ["site"],
];

/** Values in, values out: these may not reach for a file or a process. */
const PURE = ["vault-schema", "src/steps", "src/text", "src/mining", "src/curator", "src/search"];
const IMPURE_MODULE = /^node:(fs|child_process|net|http|worker_threads)/;

function folderOf(path: string): string | undefined {
  return LAYERS.flat().find((folder) => path.startsWith(`${folder}/`));
}

function rowOf(folder: string): number {
  return LAYERS.findIndex((row) => row.includes(folder));
}

/** What is wrong with the imports of the file at `path`, which is from the repository's root. */
export function importFaults(path: string, source: string): string[] {
  const own = folderOf(path);
  if (!own) return [`${path}: its folder is not in LAYERS, in scripts/layers.ts`];
  return [...source.matchAll(/(?:\bfrom |\bimport ?\(?)"([^"]+)"/g)].flatMap(([, specifier = ""]) => {
    if (PURE.includes(own) && IMPURE_MODULE.test(specifier)) return `${path}: ${own} is pure, yet imports ${specifier}`;
    const other = specifier.startsWith(".") ? folderOf(posix.join(posix.dirname(path), specifier)) : undefined;
    return other && other !== own && rowOf(other) >= rowOf(own) ? `${path}: ${own} may not import from ${other}` : [];
  });
}
