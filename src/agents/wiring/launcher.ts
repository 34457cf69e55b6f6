// A version manager keeps each Node in a folder of its own, and an upgrade removes that folder, often with the global
// packages in it. Hosts are then given a small shell script in Node's place, which finds another.
import { dirname, join, sep } from "node:path";
import { shellQuote } from "../own-command.ts";

/** A folder such as `v22.1.0`, `24.1.0_1` or `abc-nodejs-22.1.0`, or a snap's revision. */
const VERSION_FOLDER = /^(.*\/(?:[^/]*\d+\.\d+\.\d+[^/]*|(?<=^\/snap\/node\/)\d+))\//;
const USUAL_NODES = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/usr/bin/node"];

export const WORKING_NODES = "22.3 or later, or 20 from 20.19 on";

/** Prints the path of the Node that runs it, if that is one of those. Node 21 and early 22 lack the function. */
export const NODE_PROBE =
  'const [major, minor] = process.versions.node.split("."); if (process.getBuiltinModule && major * 1000 + +minor >= 20019) console.log(process.execPath)';

/** The folder that goes when this Node is upgraded. Windows has no shell to run the launcher. */
export function versionFolder(node: string): string | undefined {
  return process.platform === "win32" ? undefined : VERSION_FOLDER.exec(node)?.[1];
}

/** The Node among whose global packages this one lies. */
export function owningNode(folder: string): string | undefined {
  const [prefix = "", inside] = folder.split("/lib/node_modules/");
  return inside !== undefined && versionFolder(folder) ? join(prefix, "bin", "node") : undefined;
}

/**
 * While `node` is there, the script starts no other process. It needs no program on the PATH. `spare` is a copy of the
 * package's `dist/`, for when that has gone with its Node. A package that was removed on its own stays removed,
 * and its hooks then end without a word.
 */
export function launcherScript(node: string, spare: string): string {
  const version = versionFolder(node) ?? dirname(node);
  const siblings = `${shellQuote(dirname(version))}/*${shellQuote(node.slice(version.length))}`;
  return `#!/bin/sh
# Written by \`wellworn install\`. Runs Node for the hooks, also once an upgrade has moved it.
case $1 in */lib/node_modules/*)
  if [ ! -f "$1" ] && [ ! -e "\${1%%/lib/node_modules/*}/bin/node" ]; then
    script=${shellQuote(spare + sep)}\${1##*/}
    shift
    set -- "$script" "$@"
  fi
esac
case $1 in /*) [ -f "$1" ] || exit 0; esac
node=${shellQuote(node)}
[ -x "$node" ] && exec "$node" "$@"

found=${shellQuote(join(dirname(spare), "found-node"))}
[ -f "$found" ] && IFS= read -r node <"$found" && [ -x "$node" ] && exec "$node" "$@"
for candidate in ${siblings} "$(command -v node)" ${USUAL_NODES.join(" ")}; do
  node=$("$candidate" -e '${NODE_PROBE}' </dev/null 2>/dev/null)
  [ -x "$node" ] || continue
  { printf '%s\\n' "$node" >"$found"; } 2>/dev/null
  exec "$node" "$@"
done
echo 'wellworn: no Node that works (${WORKING_NODES}) was found; install one, then run \`wellworn install\`' >&2
exit 1
`;
}
