import { memoize } from "es-toolkit/function";
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { outOfUse } from "../handbook/read.ts";
import type { Published } from "../sharing/publish/publish.ts";
import type { Vault } from "../vault/vault.ts";
import { HOME } from "./addresses.ts";
import type { Mode } from "./page.ts";
import { costRoutes } from "./pages/costs.ts";
import { entryRoutes } from "./pages/entry.ts";
import { forgeRoutes } from "./pages/forge.ts";
import { homePage } from "./pages/home.ts";
import { lessonRoutes } from "./pages/lesson.ts";
import { listRoutes } from "./pages/lists.ts";
import { projectNames, projectRoutes } from "./pages/projects.ts";
import { searchRoutes } from "./pages/search-files.ts";
import { timelineRoutes } from "./pages/timeline.ts";
import { assetRoutes } from "./render.ts";
import { type Route, type Routes, routeOf } from "./route.ts";
import { readSnapshot, type Snapshot } from "./snapshot.ts";
import { timeZone } from "./wall-clock.ts";

/** Every file of the site. Nothing else is ever served or exported. */
export interface Site {
  /** The drafts and skills that have a page. */
  lessons: (Draft | Skill)[];
  find: (address: string) => Route | undefined;
  /** By address. */
  all: () => Map<string, Route>;
}

/** A part is laid out only when a file is sought that the parts before it lack. */
function siteOf(parts: (() => Routes)[], lessons: Site["lessons"]): Site {
  const laidOut = [assetRoutes, ...parts].map((routes) => memoize(() => new Map(routes())));
  return {
    lessons,
    find: (address) =>
      laidOut
        .find((part) => part().has(address))?.()
        .get(address),
    all: () => new Map(laidOut.flatMap((part) => [...part()])),
  };
}

function homeRoutes(snapshot: Snapshot): Routes {
  return [[HOME, routeOf(() => homePage(snapshot))]];
}

function ownSearchRoutes(snapshot: Snapshot): Routes {
  const { vault, contents, shards, lastSeen } = snapshot;
  const lessons = [...contents.skills, ...contents.drafts, ...outOfUse(contents)];
  return searchRoutes(vault, { lessons, shards, projects: projectNames(snapshot), lastSeen, timeZone: timeZone() });
}

/** Those that grow with the ledger come last. */
const PARTS = [
  homeRoutes,
  listRoutes,
  costRoutes,
  lessonRoutes,
  ownSearchRoutes,
  projectRoutes,
  timelineRoutes,
  entryRoutes,
];

/** A public site holds the `published` skills, and nothing else of the vault. */
export async function readSite(vault: Vault, mode: Mode, published: Published[] = []): Promise<Site> {
  if (mode === "public") {
    const { publicRoutes } = await import("./pages/public.ts");
    return siteOf([() => publicRoutes(vault, published)], []);
  }
  const snapshot = await readSnapshot(vault, mode);
  const forges = await forgeRoutes(snapshot);
  return siteOf([() => forges, ...PARTS.map((part) => () => part(snapshot))], snapshot.lessons);
}
