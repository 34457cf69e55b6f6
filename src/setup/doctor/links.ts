import { join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import type { MachineRecord } from "../../agents/connections.ts";
import { missingLinks } from "../../agents/links/missing-links.ts";
import { ownCommand } from "../../agents/own-command.ts";
import { readContents } from "../../vault/contents.ts";
import { readLive } from "../../vault/live.ts";
import type { Vault } from "../../vault/vault.ts";
import { readEditedText } from "../../writing/live/edited-text.ts";
import { inPlace, type KeptNotice, keptNotices } from "../../writing/live/kept-files.ts";
import { THROUGH_LINK } from "../../writing/live/link-edit.ts";
import { findLinkEdits } from "../../writing/live/link-edits.ts";
import { type Diagnosis, orOk } from "./diagnosis.ts";

export async function checkLinks(vault: Vault, { linked }: MachineRecord): Promise<Diagnosis[]> {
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
    problems.map((problem) => ({ state: "fail" as const, ...problem })),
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
