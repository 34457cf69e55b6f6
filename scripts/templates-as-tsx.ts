// `astro check` does not run on TypeScript 7. The site's templates are written as valid JSX, so this copies each to a
// .tsx file with the same line numbers, and `tsc -p site` checks those.
import { globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../src/vault/files.ts";

const OUT = ".astro/templates";

function toTsx(template: string): string {
  const [, script = "", markup = ""] = template.split(/^---$/m);
  const props = /\b(?:interface|type) Props\b/.test(script) ? "Props" : "object";
  return `${script};<>${markup}</>;
export default function Template(_props: ${props} & { children?: unknown; slot?: string }): null { return null; }
declare const Astro: import("astro").AstroGlobal<${props}, typeof Template>;
declare function Fragment(props: { children?: unknown; slot?: string }): null;
`;
}

rmSync(OUT, { recursive: true, force: true });
for (const file of globSync("site/**/*.astro")) {
  writeAtomic(join(OUT, `${file}.tsx`), toTsx(readFileSync(file, "utf8")));
}
