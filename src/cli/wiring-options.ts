// The options that `install` and `uninstall` share.

import { type Command, InvalidArgumentError } from "commander";
import { HOST_NAMES, HOSTS, type HostName } from "../hosts/index.ts";
import type { HostScope } from "../setup/install.ts";
import type { Flags } from "./command-spec.ts";

export interface WiringOptions extends Flags {
  host?: HostName[];
  project?: true;
}

function hostNames(typed: string, earlier: HostName[] = []): HostName[] {
  const named = typed.split(",").map((word) => {
    const host = HOST_NAMES.find((name) => [name, HOSTS[name].program].includes(word.trim().toLowerCase()));
    if (!host) throw new InvalidArgumentError(`The hosts are ${HOST_NAMES.join(", ")}.`);
    return host;
  });
  return [...earlier, ...named];
}

export function withWiringOptions(command: Command): Command {
  return command
    .option("--host <name>", `only this host, or several between commas: ${HOST_NAMES.join(", ")}`, hostNames)
    .option("--project", "for the project that you are in, and not for the user")
    .option("--dry-run", "show the diff and change nothing")
    .option("--json", "print JSON");
}

export function scopeOf({ host = [], project }: WiringOptions): HostScope {
  return { hosts: host, project: project && process.cwd() };
}
