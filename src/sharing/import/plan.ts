// What becomes of each incoming skill: a new draft, a new version of what was imported before, or nothing.
import { type Commit, remove, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { attachmentsFolder, draftPath } from "../../../vault-schema/layout.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { filesOf } from "../../../vault-schema/skill-file-path.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { decisionCommit } from "../../curator/changes/decision.ts";
import { freePlaces } from "../../curator/places.ts";
import { describeTheSame } from "../skill-package.ts";
import { draftTextOf, type Incoming, importId } from "./incoming.ts";

export interface Arrival {
  skill: Incoming;
  projects: string[];
}

export interface Placed {
  /** A `revision` waits to replace a skill, and an `update` has replaced a draft that nobody had touched. */
  outcome: "new" | "revision" | "update" | "unchanged";
  name: string;
  /** Of the draft or skill in the vault. */
  path: string;
  commit?: Commit;
}

export interface ImportInput {
  contents: Contents;
  /** The `contentHash` of a draft or skill. */
  hashOf: (lesson: Draft | Skill) => string;
  now: number;
}

const REASONS = {
  new: "you imported it",
  revision: "you imported another version of this skill",
  update: "you imported another version of this draft",
};

export function planImport(arrivals: Arrival[], { contents, hashOf, now }: ImportInput): Placed[] {
  const live = [...contents.skills, ...contents.drafts];
  const [draftPlaces, names] = [
    freePlaces(contents),
    freePlaces(
      contents,
      live.map(({ name }) => `drafts/${name}`),
    ),
  ];
  const [placed, replaced] = [new Map<string, Placed>(), new Set<Draft | Skill>()];
  const arriving = new Set(arrivals.map(({ skill }) => skill.id));

  function known({ id, name }: Incoming): Draft | Skill | undefined {
    const isSame = (lesson: Draft | Skill): boolean => lesson.name === name && importId(name, hashOf(lesson)) === id;
    return [...live, ...contents.archive].find((lesson) => lesson.id === id || isSame(lesson));
  }

  function earlierVersion({ skill, projects }: Arrival): Draft | Skill | undefined {
    const versions = live.filter(
      (lesson) =>
        lesson.origin === "imported" &&
        lesson.name === skill.name &&
        projects.every((project) => lesson.projects.includes(project)) &&
        !replaced.has(lesson) &&
        !arriving.has(lesson.id) &&
        describeTheSame(lesson, skill),
    );
    const untouched = versions.find((one) => one.kind === "draft" && one.id === importId(one.name, hashOf(one)));
    return untouched ?? versions.find(({ kind }) => kind === "skill");
  }

  function place(arrival: Arrival, at: number): Placed {
    const { skill } = arrival;
    const same = known(skill) ?? placed.get(skill.id);
    if (same) return { outcome: "unchanged", name: same.name, path: same.path };
    const earlier = earlierVersion(arrival);
    if (earlier) replaced.add(earlier);
    const old = earlier?.kind === "draft" ? earlier : undefined;
    const revised = contents.skills.find((one) => one === earlier || one.name === old?.revises);
    const name = old?.name ?? (revised ? draftPlaces : names)("drafts", skill.name);
    const [path, projects] = [old?.path ?? draftPath(name), earlier?.projects ?? arrival.projects];
    const removes = [...filesOf({ skill: revised }).keys()].filter(
      (file) => !skill.files.some((one) => one.path === file),
    );
    const fields = { project: projectField(projects), generated_at: timestamp(at), revises: revised?.name, removes };
    const changes = [
      ...(old?.files.map(remove) ?? []),
      write(path, draftTextOf(skill, { name, id: skill.id, ...fields })),
      ...skill.files.map((file) =>
        write(`${attachmentsFolder(path)}/${file.path}`, file.bytes, file.executable ? "executable" : undefined),
      ),
    ];
    const outcome = revised ? "revision" : old ? "update" : "new";
    const grounds = { by: "person", reason: REASONS[outcome], now: at } as const;
    return {
      outcome,
      name,
      path,
      commit: decisionCommit("import", { name, id: skill.id, projects }, grounds, changes),
    };
  }

  return arrivals.map((arrival, index) => {
    const result = place(arrival, now + index);
    placed.set(arrival.skill.id, result);
    return result;
  });
}
