import { basename, join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import type { MachineRecord } from "../../agents/connections.ts";
import { missingLinks } from "../../agents/links/missing-links.ts";
import { ownCommand } from "../../agents/own-command.ts";
import { excludedInLedger } from "../../lookup/excluded.ts";
import { readContents } from "../../vault/contents.ts";
import { readLive } from "../../vault/live.ts";
import { checkoutOf, readProjects } from "../../vault/projects.ts";
import type { Vault } from "../../vault/vault.ts";
import { readEditedText } from "../../writing/live/edited-text.ts";
import { inPlace, type KeptNotice, keptNotices } from "../../writing/live/kept-files.ts";
import { THROUGH_LINK } from "../../writing/live/link-edit.ts";
import { findLinkEdits } from "../../writing/live/link-edits.ts";
import { type Diagnosis, orOk, type Symptom } from "./diagnosis.ts";

/** A project whose skills are live, and which no folder on this machine has been recognised as. */
async function unlinkedProjects(vault: Vault, { workplaces, connections }: MachineRecord): Promise<Symptom[]> {
  const here = Object.values(workplaces);
  const waiting = groupBy(
    readLive(vault).flatMap(({ name, projects }) => projects.map((project) => ({ name, project }))),
    ({ project }) => project,
  );
  if (connections.length === 0 || waiting.size === 0) return [];
  const unseen = (await readProjects(vault)).filter(
    ({ name }) => waiting.has(name) && !here.some(({ project }) => project === name),
  );
  const excluded = (await excludedInLedger(vault)).map(({ name }) => name);
  const elsewhere = unseen.filter((project) => !excluded.includes(project.name) && !checkoutOf(project));
  const mistaken = elsewhere.flatMap(({ name, folders }) => {
    const names = [name, ...folders.map((folder) => slugify(basename(folder)))];
    const skill = waiting.get(name)?.[0]?.name ?? "";
    return here.flatMap(({ root, project = "" }) => {
      if (!root || !names.includes(slugify(basename(root)))) return [];
      const scope = ownCommand(vault, "scope", skill, name, project);
      const found = `The skills of ${name} are not linked in ${root}, which counts as the project ${project}: no remote shows that they are one.`;
      return { name, found, fix: `If they are, give both checkouts the same origin, or run for each skill: ${scope}` };
    });
  });
  const absent = elsewhere.map(({ name }) => name).filter((name) => !mistaken.some((one) => one.name === name));
  const notStarted = {
    found: `The skills of ${absent.join(", ")} are not linked: no session has started in a checkout with the same origin on this machine.`,
    fix: "Start a session in one. A checkout without an origin is known only at the path that it had.",
  };
  return [...mistaken, ...(absent.length > 0 ? [notStarted] : [])].map(({ found, fix }) => ({
    state: "note",
    found,
    fix,
  }));
}

export async function checkLinks(vault: Vault, record: MachineRecord): Promise<Diagnosis[]> {
  const { linked } = record;
  const { skills, unreadable } = await readContents(vault);
  const relink = `Start a session, or run: ${ownCommand(vault, "scan")}`;
  const folders = Object.entries(linked);
  const live = readLive(vault);
  const outlived = live.filter(
    ({ name, bundled }) =>
      !bundled &&
      !skills.some((skill) => skill.name === name && skill.tier === "hot") &&
      !unreadable.some(({ path }) => path.startsWith(`skills/${name}/`)),
  );
  const problems = [
    ...missingLinks(vault).map(({ path }) => ({ found: `${path} is gone, or leads nowhere.`, fix: relink })),
    ...outlived.map(({ name }) => ({ found: `${name} is still live, and no hot skill any more.`, fix: relink })),
    ...folders.flatMap(([folder, { taken, failure }]) => [
      ...taken.map((name) => ({
        found: `${name} is not linked: ${join(folder, name)} is not Wellworn's.`,
        // The package's own skills cannot be renamed, and the person may well prefer theirs.
        ...(live.some((skill) => skill.name === name && skill.bundled)
          ? ({ state: "note", fix: "To have Wellworn's skill of that name, move that one away." } as const)
          : { fix: `Move that away, or run: ${ownCommand(vault, "rename", name, `${name}-2`)}` }),
      })),
      ...(failure ? [{ found: failure, fix: `Make ${folder} a folder that you can write to.` }] : []),
    ]),
  ];
  const count = folders.flatMap(([, { names }]) => names).length;
  return orOk(
    "links",
    [
      ...problems.map((problem) => ({ state: "fail" as const, ...problem })),
      ...(await unlinkedProjects(vault, record)),
    ],
    `${count} in place.`,
  );
}

/** What was saved through a link since the last scan. */
async function unseenEdits(vault: Vault): Promise<KeptNotice[]> {
  return (await findLinkEdits(vault)).flatMap(({ name, folder, changed, local }) => {
    const { fault } = changed.includes(SKILL_FILE) ? readEditedText(folder) : {};
    const text = `${name} was ${THROUGH_LINK}, but ${fault?.reason}: ${join(folder, SKILL_FILE)}`;
    const advice = `Mend that file, or have it set aside and the skill restored: ${ownCommand(vault, "scan")}`;
    return [
      ...(fault ? [{ key: text, text, advice, needsMending: fault.needsMending }] : []),
      ...inPlace(folder, local),
    ];
  });
}

export async function checkKeptFiles(vault: Vault): Promise<Diagnosis[]> {
  const notices = new Map([...keptNotices(vault), ...(await unseenEdits(vault))].map((one) => [one.key, one]));
  return [...notices.values()].map(({ text, advice, needsMending }) => ({
    check: "kept files",
    state: needsMending ? "fail" : "note",
    found: text,
    fix: advice,
  }));
}
