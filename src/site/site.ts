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
import { readSnapshot } from "./snapshot.ts";
import { timeZone } from "./wall-clock.ts";

/** Every file of the site, by address. Nothing else is ever served or exported. */
export type Site = Map<string, Route>;

async function vaultRoutes(vault: Vault, mode: Mode): Promise<Routes> {
  const snapshot = await readSnapshot(vault, mode);
  const { contents, shards, lastSeen } = snapshot;
  const searched = [...contents.skills, ...contents.drafts, ...outOfUse(contents)];
  return [
    [HOME, routeOf(() => homePage(snapshot))],
    ...[costRoutes, listRoutes, lessonRoutes, projectRoutes, timelineRoutes, entryRoutes].flatMap((routes) =>
      routes(snapshot),
    ),
    ...(await forgeRoutes(snapshot)),
    ...searchRoutes(vault, {
      lessons: searched,
      shards,
      projects: projectNames(snapshot),
      lastSeen,
      timeZone: timeZone(),
    }),
  ];
}

/** A public site holds the `published` skills, and nothing else of the vault. */
export async function readSite(vault: Vault, mode: Mode, published: Published[] = []): Promise<Site> {
  const own =
    mode === "public"
      ? (await import("./pages/public.ts")).publicRoutes(vault, published)
      : await vaultRoutes(vault, mode);
  return new Map([...assetRoutes(), ...own]);
}
