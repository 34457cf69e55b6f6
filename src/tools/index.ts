import { addTo } from "../../vault-schema/tally.ts";
import { names } from "../text/word-list.ts";
import type { Ecosystem, FailureKind, Role } from "./ecosystem.ts";
import { anyProgram } from "./ecosystems/any-program.ts";
import { clouds } from "./ecosystems/clouds.ts";
import { codeHosts } from "./ecosystems/code-hosts.ts";
import { containers } from "./ecosystems/containers.ts";
import { databases } from "./ecosystems/databases.ts";
import { dotnet } from "./ecosystems/dotnet.ts";
import { elixir } from "./ecosystems/elixir.ts";
import { git } from "./ecosystems/git.ts";
import { go } from "./ecosystems/go.ts";
import { jvm } from "./ecosystems/jvm.ts";
import { mobile } from "./ecosystems/mobile.ts";
import { native } from "./ecosystems/native.ts";
import { network } from "./ecosystems/network.ts";
import { node } from "./ecosystems/node.ts";
import { ocaml } from "./ecosystems/ocaml.ts";
import { otherLanguages } from "./ecosystems/other-languages.ts";
import { otherVersionControl } from "./ecosystems/other-version-control.ts";
import { php } from "./ecosystems/php.ts";
import { python } from "./ecosystems/python.ts";
import { ruby } from "./ecosystems/ruby.ts";
import { rust } from "./ecosystems/rust.ts";
import { system } from "./ecosystems/system.ts";
import { taskRunners } from "./ecosystems/task-runners.ts";
import { windows } from "./ecosystems/windows.ts";

/** Where two have a row for one step, the earlier decides, and its goal names a workflow before the other's. */
const ECOSYSTEMS: Ecosystem[] = [
  node,
  python,
  rust,
  go,
  dotnet,
  ruby,
  php,
  elixir,
  mobile,
  jvm,
  native,
  ocaml,
  otherLanguages,
  clouds,
  containers,
  databases,
  codeHosts,
  git,
  otherVersionControl,
  taskRunners,
  network,
  system,
  windows,
  anyProgram,
];

type Listed = {
  [Key in keyof Ecosystem]-?: NonNullable<Ecosystem[Key]> extends unknown[] ? Key : never;
}[keyof Ecosystem];

/** The rows that all ecosystems have under one heading. */
export function rowsOf<Key extends Listed>(key: Key): NonNullable<Ecosystem[Key]>[number][] {
  return ECOSYSTEMS.flatMap((ecosystem): NonNullable<Ecosystem[Key]>[number][] => ecosystem[key] ?? []);
}

export function namesOf(key: "verbs" | "buildOutput"): Set<string> {
  return names(ECOSYSTEMS.map((ecosystem) => ecosystem[key] ?? "").join(" "));
}

export function failuresOf(kind: FailureKind): RegExp[] {
  return ECOSYSTEMS.flatMap(({ failures }) => failures?.[kind] ?? []);
}

/** By program. */
const ROLES = new Map<string, string[]>();
for (const [role, programs] of ECOSYSTEMS.flatMap(({ roles }) => Object.entries(roles))) {
  for (const program of names(programs)) addTo(ROLES, program, role);
}

export function hasRole(program: string, ...roles: Role[]): boolean {
  const own = ROLES.get(program);
  return own !== undefined && roles.some((role) => own.includes(role));
}

const GROUPS = new Map(
  ECOSYSTEMS.flatMap(({ groups = {} }) => Object.entries(groups)).map(([key, list]) => [key, names(list)]),
);

/** Whether this subcommand has subcommands of its own. */
export function isGroup(program: string, subcommand: string): boolean {
  return (hasRole(program, "twoLevels") && subcommand !== "api") || GROUPS.get(program)?.has(subcommand) === true;
}

/** One pattern that matches where any of them does. They may have no flags. */
export function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}
