// The table of hosts names their readers and wiring too, which would make every hook and command load them. So it is
// bundled twice: whole for adapters.ts, and without its adapters for all others.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Rolldown } from "tsdown";

const [TABLE, WHOLE_TABLE, ADAPTERS] = ["index", "whole-index", "adapters"].map((name) =>
  resolve(`src/hosts/${name}.ts`),
);
const NO_ADAPTER = "\0no-adapter";

export function adaptersApart(): Rolldown.Plugin {
  return {
    name: "adapters-apart",
    resolveId(source, importer = "") {
      if (resolve(importer) === ADAPTERS && source === "./index.ts") return WHOLE_TABLE;
      return resolve(importer) === TABLE && source.endsWith("/adapter.ts") ? NO_ADAPTER : undefined;
    },
    load(id) {
      if (id === NO_ADAPTER) return "export const adapter = undefined;";
      return id === WHOLE_TABLE ? readFileSync(TABLE ?? "", "utf8") : undefined;
    },
  };
}
