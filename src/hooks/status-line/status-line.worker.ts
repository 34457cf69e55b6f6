// What Claude Code runs to draw its status line, several times a second at worst. It builds no command line.
import { parseArgs } from "node:util";
import { vaultDir } from "../../vault/vault.ts";
import { statusLine } from "./line.ts";

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { vault: text, after: text, "after-base64": text } });
const after = values.after ?? Buffer.from(values["after-base64"] ?? "", "base64").toString();
statusLine({ dir: vaultDir(values.vault) }, after).then((line) => process.stdout.write(line));
