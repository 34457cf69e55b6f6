import { lstatSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { ifPresent } from "./files.ts";
import type { Vault } from "./vault.ts";

/** Throws if any part of a vault path is a symbolic link, which could lead anywhere. */
export function refuseLinks({ dir }: Vault, path: string): void {
  const parts = path.split("/");
  const link = parts
    .map((_, index) => parts.slice(0, index + 1).join("/"))
    .find((part) => ifPresent(() => lstatSync(join(dir, part)))?.isSymbolicLink());
  if (link) throw new UserError(`${link} is a symbolic link, which may lead out of the skill's folder`);
}
