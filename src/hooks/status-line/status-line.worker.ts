// What Claude Code runs to draw its status line, several times a second at worst. It builds no command line.
import { parseArgs } from "node:util";
import { vaultDir } from "../../vault/vault.ts";
import { statusLine } from "./line.ts";

const { values } = parseArgs({ options: { vault: { type: "string" }, after: { type: "string" } } });
statusLine({ dir: vaultDir(values.vault) }, values.after).then((line) => process.stdout.write(line));
