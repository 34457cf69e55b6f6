// The floor of a scan: one thread that reads every transcript under a folder and parses each line.
// It is JavaScript, since stripping types would add its own time to the floor.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [folder = "."] = process.argv.slice(2);
let lines = 0;
for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".jsonl")) continue;
  const bytes = readFileSync(join(folder, name));
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(0x0a, start);
    if (end < 0) end = bytes.length;
    try {
      JSON.parse(bytes.toString("utf8", start, end));
      lines++;
    } catch {
      // Real histories have the odd broken line.
    }
  }
}
console.log(lines);
