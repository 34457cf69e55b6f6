import { globSync, readFileSync } from "node:fs";
import { importFaults } from "./layers.ts";

const files = globSync("{src,site,vault-schema}/**/*.{ts,astro}").map((path) => path.replaceAll("\\", "/"));
const faults = files.flatMap((path) => importFaults(path, readFileSync(path, "utf8")));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
