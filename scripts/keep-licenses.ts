// The package has its libraries bundled in, and their licences ask that their notices go with every copy.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const FOLDER = resolve(import.meta.dirname, "../dist/licenses");
const PACKAGE = /^[^\0]*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/.][^\\/]*/;
const NOTICE = /^(?:licen[cs]e|copying|notice)/i;

interface LicensePlugin {
  name: string;
  generateBundle: (options: unknown, bundle: Record<string, { type: string; moduleIds?: string[] }>) => void;
}

function writeNotice(folder: string): void {
  const { name, version, license, licenses, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  const heading = [`${name} ${version}`, license ?? licenses?.[0]?.type, author?.name ?? author]
    .filter(Boolean)
    .join(", ");
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, `${name.replace("/", "+")}@${version}.txt`), `${[heading, ...texts].join("\n\n")}\n`);
}

/** For every bundler of the build. Each library has a file of its own, so the builds need not know of each other. */
export function keepLicenses(): LicensePlugin {
  return {
    name: "keep-licenses",
    generateBundle(_, bundle) {
      const ids = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
      for (const folder of new Set(ids.flatMap((id) => PACKAGE.exec(id)?.[0] ?? []))) writeNotice(folder);
    },
  };
}
