import { memoize } from "es-toolkit/function";
import { shortHash } from "../../vault-schema/short-hash.ts";
import type { Page } from "./page.ts";

/** One file of the site. */
export interface Route {
  /** Cheap to get, and changes whenever the file would. It lets an export skip the file, and an open page reload. */
  version: () => string;
  /** A page, or the contents of a file that needs no template. */
  load: () => Page | string | Buffer | Promise<Page | string>;
}

/** By address. */
export type Routes = [string, Route][];

/** For a file that is slow to make, and follows alone from an input that one reading of the vault gives. */
export function routeFrom<Input>(gather: () => Input, expand: (input: Input) => ReturnType<Route["load"]>): Route {
  const input = memoize(gather);
  return { version: () => shortHash(JSON.stringify(input()), 16), load: () => expand(input()) };
}

export function routeOf(page: () => Page): Route {
  return routeFrom(page, (same) => same);
}

export function inPages<Item>(items: Item[], size: number): Item[][] {
  const count = Math.max(1, Math.ceil(items.length / size));
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}
