// What a person does on one machine, chosen by dice, with a record of what must and must not be there in the end.
import { join } from "node:path";
import { findTranscripts } from "../../src/capture/discover.ts";
import { curate } from "../../src/curating/curate.ts";
import { dismiss, promote } from "../../src/deciding/decide.ts";
import { rename, restore } from "../../src/deciding/reshape.ts";
import { setTier } from "../../src/deciding/tier.ts";
import { undo } from "../../src/deciding/undo.ts";
import { forget, planForget } from "../../src/forgetting/forget.ts";
import { scan } from "../../src/scanning/scan.ts";
import { setSetting } from "../../src/setup/config.ts";
import { sync } from "../../src/sharing/sync/sync.ts";
import { readContents } from "../../src/vault/contents.ts";
import { readDecisionLog } from "../../src/vault/decision-log.ts";
import { readLedger } from "../../src/vault/ledger.ts";
import { openVault } from "../../src/vault/vault.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { draftText } from "../support/drafts.ts";
import { transcript } from "../support/transcript.ts";

const WORKFLOWS = [
  { project: "shop", thing: "catalog" },
  { project: "shop", thing: "invoice" },
  { project: "hushlab", thing: "sample" },
];

export function newWorld(machines, remote) {
  const forgotten = new Set();
  return {
    ...{ machines, remote, forgotten, count: 0, story: [], words: [], marks: [], traces: [], excluded: [] },
    ...{ episodes: new Map(), rejected: new Set(), wantedBack: new Set() },
    isForgotten: (id, project) => forgotten.has(id) || forgotten.has(project),
  };
}

export async function scanHome({ home, vault }) {
  await scan(await openVault(vault), { transcripts: findTranscripts([join(home, ".claude")]) });
}

function pick(items, die) {
  return items[die % items.length];
}

function tell(world, one, what) {
  world.story.push(`${"ab"[world.machines.indexOf(one)]}: ${what}`);
}

async function work(world, one, _vault, [which, sessions, variant, copied]) {
  const { project, thing } = pick(WORKFLOWS, which);
  for (let index = 0; index <= sessions % 3; index++) {
    const at = new Date(Date.now() - ((400 - ++world.count * 3) * 86_400_000) / 4);
    const session = transcript({ folder: `/srv/${project}`, at }).prompt(`prepare the ${thing} for release`);
    world.words.push(`heron${world.count}word`);
    session.run(`./scripts/unlock.sh --as ${world.words.at(-1)}`).run(`./scripts/gen-${thing}.sh --locale all`);
    session.run(`bun run verify:${thing}`).run(`./scripts/pack-${thing}.sh --strict`);
    // The other machine has an earlier copy of this transcript.
    if (copied % 4 === 0) session.save(world.machines.find((other) => other !== one).home);
    if (variant % 2 === 0) session.run(`./scripts/sign-${thing}.sh`);
    session.reply("It is ready.").save(one.home);
  }
  await scanHome(one);
  for (const entry of await readLedger(await openVault(one.vault))) world.episodes.set(entry.id, entry.project);
  tell(world, one, `worked on the ${thing}`);
}

async function edit(world, one, vault, [kind, which, where]) {
  const mark = `mark${++world.count}x`;
  const { drafts, skills } = await readContents(vault);
  const typed = { path: `drafts/typed-${which % 2}.md`, project: "shop" };
  const entries = (await readLedger(vault)).slice(0, 2);
  const lessons = [...drafts, ...skills].map(({ path, projects }) => ({ path, project: projects[0] }));
  const { path, id, project } =
    pick(pick([lessons, lessons, lessons, entries, [typed], [{ path: "notes.md" }]], kind), which) ?? typed;
  const text = one.has(path) ? one.read(path) : draftText(`typed-${which % 2}`, { confidence: undefined });
  const line = pick([/^# .*/m, /^1\. .*/m, /^(?=## (Procedure|Details))/m], where);
  const edited = text.replace(line, (found) => (found ? `${found} ${mark}` : `- ${mark}\n\n`));
  one.write(path, edited === text ? text.replace(/^# .*/m, `$& ${mark}`) : edited);
  world.marks.push({ mark, id, project, path });
  tell(world, one, `wrote ${mark} into ${path}`);
}

async function decide(world, one, vault, [kind, which]) {
  const { drafts, skills, archive } = await readContents(vault);
  const log = (await readDecisionLog(vault)).filter(({ action, undone }) => action === "promote" && !undone);
  const [among, verb, act] = pick(
    [
      // Approving a revision replaces the skill's text, which is no loss that sync could be blamed for.
      [
        drafts.filter(({ hold }) => !hold?.includes("another machine")),
        "promote",
        ({ name }) => promote(vault, [name]),
      ],
      [[...drafts, ...skills], "dismiss", ({ name }) => dismiss(vault, [name])],
      [archive, "restore", ({ name }) => restore(vault, name)],
      [[...drafts, ...skills], "rename", ({ name }) => rename(vault, name, `renamed-${++world.count}`)],
      [skills, "cool", ({ name }) => setTier(vault, name, "cold")],
      [log, "undo", ({ commit }) => undo(vault, commit)],
    ],
    kind,
  );
  const subject = pick(among, which);
  if (!subject) return;
  try {
    await act(subject);
  } catch (error) {
    if (error instanceof UserError) return tell(world, one, `could not ${verb} ${subject.name}: ${error.message}`);
    throw error;
  }
  if (verb === "dismiss") world.rejected.add(subject.id);
  if (verb === "restore" || verb === "undo") world.wantedBack.add(subject.id);
  tell(world, one, `${verb} ${subject.name} (${subject.id})`);
}

async function forgetSomething(world, one, vault, [kind, which]) {
  const entries = await readLedger(vault);
  const [{ id } = {}, word] = [pick(entries, which) ?? {}, pick(world.words, which)];
  const hasLab = entries.some(({ project }) => project === "hushlab");
  const subject =
    kind % 3 === 0 && hasLab ? { project: "hushlab" } : kind % 2 === 0 && id ? { episodes: [id] } : { text: word };
  await forget(vault, (await planForget(vault, subject)).tombstone);
  world.forgotten.add(subject.project ?? subject.episodes?.[0] ?? word);
  world.traces.push(subject.project ?? subject.text ?? `-${id}.md`);
  tell(world, one, `forgot ${JSON.stringify(subject)}`);
}

export const MOVES = {
  work,
  edit,
  decide,
  forget: forgetSomething,
  async curate(world, one, vault) {
    const { items } = await curate(vault);
    tell(world, one, `curated: ${items.map(({ action, name }) => `${action} ${name}`).join(", ")}`);
  },
  async configure(world, one, vault) {
    world.excluded.push(`client-${++world.count}`);
    await setSetting(vault, "exclude.projects", [...vault.settings.exclude.projects, world.excluded.at(-1)].join(","));
    tell(world, one, `excluded ${world.excluded.at(-1)}`);
  },
  async sync(world, one, vault) {
    const { notices } = await sync(vault, { url: world.remote.url, yes: true });
    tell(world, one, `synced ${notices.map(({ kind, path }) => `${kind} ${path}`).join(", ")}`);
  },
};
