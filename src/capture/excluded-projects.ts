// Whether a path lies in a project that is excluded by its name, for a session that began somewhere else.
import { existsSync, realpathSync } from "node:fs";
import { posix } from "node:path";
import { memoized } from "../../vault-schema/memo.ts";
import { pathBelow } from "../text/paths.ts";
import { HOME, homeless, locate, type Place } from "./place.ts";
import { folderName } from "./projects/layout.ts";

function onDisk(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => HOME);
}

/** The path and each folder above it, from the top. */
function descent(path: string): string[] {
  const parts = posix.normalize(path).split("/");
  return parts
    .map((_, index) => parts.slice(0, index + 1).join("/"))
    .filter((folder) => folder !== "" && folder !== "~");
}

/** The checkout whose root this is, also through a link. */
const checkoutAt = memoized((folder): Place | undefined => {
  const path = onDisk(folder);
  return existsSync(`${path}/.git`) ? locate(realpathSync(path)) : undefined;
});

const linkTarget = memoized((folder): string =>
  existsSync(onDisk(folder)) ? homeless(realpathSync(onDisk(folder))) : folder,
);

export interface ProjectTests {
  hasName: (project: string) => boolean;
  hasPlace: (place: Place) => boolean;
}

/**
 * A checkout is known by its own names. Outside checkouts, and where they are gone, any folder may be a project's root.
 * Inside one, `src/payroll` is only a folder.
 */
export function isInExcludedProject(path: string, own: Place, { hasName, hasPlace }: ProjectTests): boolean {
  const isOwnCheckout = own.repository !== undefined || own.remotes.length > 0;
  let isInCheckout = false;
  for (const folder of descent(path)) {
    const toOwn = pathBelow(folder, own.folder, own.anyCase);
    if (toOwn !== undefined) {
      isInCheckout = toOwn === "" && isOwnCheckout;
      continue;
    }
    const checkout = checkoutAt(folder);
    if (checkout ? hasPlace(checkout) : !isInCheckout && hasName(folderName({ folder }))) return true;
    // A session's folder that is gone was most likely a checkout, unless projects lay right in it.
    isInCheckout ||=
      checkout !== undefined || (posix.dirname(folder) === own.folder && !existsSync(onDisk(own.folder)));
  }
  return false;
}

/** The path as it is written and, if a link leads elsewhere, as it is there. */
export function throughLinks(path: string): string[] {
  return [...new Set([path, linkTarget(path), posix.join(linkTarget(posix.dirname(path)), posix.basename(path))])];
}
