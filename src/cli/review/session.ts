// One draft at a time: its effects and text, its questions, then one key.

import type { Draft } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { type Decided, dismiss } from "../../deciding/decide.ts";
import { editLesson } from "../../deciding/edit.ts";
import { isPortable } from "../../deciding/lines.ts";
import { asShown, ChangedSinceShown, promoteShown, type Shown } from "../../deciding/offer.ts";
import { scope } from "../../deciding/reshape.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { editInEditor } from "../dialogs/editor.ts";
import { print, styled, warn } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { printDraft } from "./draft.ts";
import { printEvidence } from "./evidence.ts";
import { keyRows, readDecisionKey } from "./keys.ts";
import { decideOnMany } from "./many.ts";
import { askQuestions, askText } from "./questions.ts";

interface Session {
  vault: Vault;
  /** The paths of the drafts that are still to come, the current one first. */
  queue: string[];
  total: number;
  decided: Decided[];
}

/** What follows a key: the same draft from the top, its keys again, the next draft, or the end. */
type Next = "show" | "ask" | "next" | "quit";

/** Drafts are read anew each time, since an editor or a background scan may have changed them. */
async function waiting({ vault, queue }: Session): Promise<Draft[]> {
  const { drafts } = await withRecipeRisks(vault, await readContents(vault));
  return queue.flatMap((path) => drafts.find((draft) => draft.path === path) ?? []);
}

function record(session: Session, decided: Decided[]): void {
  printDecided(decided);
  session.decided.push(...decided);
}

async function promoteOne(session: Session, shown: Shown): Promise<Next> {
  try {
    record(session, await promoteShown(session.vault, [shown]));
    return "next";
  } catch (error) {
    if (!(error instanceof ChangedSinceShown)) throw error;
    warn("It has changed since it was shown, so here it is again.");
    return "show";
  }
}

async function revise({ vault }: Session, { draft: { path } }: Shown): Promise<Next> {
  const note = await askText("What should your agent change? Enter alone has it polish the wording.");
  if (typeof note !== "string") return note.isQuit ? "quit" : "ask";
  const { polishAndShow } = await import("../dialogs/polish.ts");
  return (await polishAndShow(vault, path, { note })) ? "show" : "ask";
}

async function write({ vault }: Session, { draft }: Shown): Promise<Next> {
  const { writeDraftLine } = await import("../dialogs/write-lines.ts");
  return (await writeDraftLine(vault, draft)) ? "next" : "ask";
}

async function promoteEverywhere(session: Session, shown: Shown): Promise<Next> {
  await scope(session.vault, shown.draft.path, []);
  return promoteOne(session, shown);
}

interface Key {
  label: string;
  /** Without it, the key is offered for every draft. */
  isFor?: (draft: Draft) => boolean;
  act: (session: Session, shown: Shown) => Next | Promise<Next>;
}

const KEYS: Record<string, Key> = {
  p: { label: "[p]romote", act: promoteOne },
  g: { label: "[g]lobal: promote for every project", act: promoteEverywhere, isFor: isPortable },
  d: {
    label: "[d]ismiss",
    async act(session, { draft }): Promise<Next> {
      record(session, await dismiss(session.vault, [draft.path], "you dismissed it in review"));
      return "next";
    },
  },
  e: { label: "[e]dit", act: ({ vault }, { draft }) => editInEditor(vault, draft.path).then(() => "show") },
  i: { label: "rev[i]se", act: revise },
  w: { label: "[w]rite to AGENTS.md", isFor: ({ handbook }) => handbook !== undefined, act: write },
  s: { label: "[s]kip", act: () => "next" },
  v: {
    label: "e[v]idence",
    act(_session, { draft }) {
      printEvidence(draft);
      return "ask";
    },
  },
  m: {
    label: "[m]any",
    async act(session): Promise<Next> {
      record(session, await decideOnMany(session.vault, await waiting(session)));
      return "show";
    },
  },
  q: { label: "[q]uit", act: () => "quit" },
};

/** What a person can mend, such as a missing editor or agent, does not end the review. */
async function attempt(work: () => Next | Promise<Next>): Promise<Next> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(error.message);
    return "ask";
  }
}

async function askKey(session: Session, shown: Shown): Promise<Next> {
  const { draft } = shown;
  print();
  // A long draft has pushed its risks off the screen.
  for (const risk of risksOf(draft)) print(styled("red", `Risk: ${describeRisk(risk)}`));
  const offered = Object.entries(KEYS).filter(([, { isFor }]) => isFor?.(draft) ?? true);
  const labels = offered.map(([, { label }]) => label);
  const key = await readDecisionKey(
    offered.map(([letter]) => letter),
    styled("bold", draft.name),
    `\n${keyRows(labels).join("\n")}  `,
  );
  return attempt(() => KEYS[key ?? "q"]?.act(session, shown) ?? "quit");
}

async function reviewFirst(session: Session, first: Draft): Promise<Next> {
  const { vault } = session;
  async function current(): Promise<Shown | undefined> {
    const draft = (await waiting(session)).find(({ path }) => path === first.path);
    return draft && asShown(vault, draft);
  }
  const position = `${session.total - session.queue.length + 1} of ${session.total}`;
  let shown: Shown | undefined = asShown(vault, first);
  await printDraft(vault, first, position);
  const { answers, isQuit } = await askQuestions(first, () => printEvidence(first));
  if (answers.length > 0) {
    await attempt(() => editLesson(vault, first.path, { answers }).then(() => "ask"));
    shown = await current();
  }
  let next: Next = isQuit ? "quit" : "ask";
  while (shown && (next === "ask" || next === "show")) {
    if (next === "show") await printDraft(vault, shown.draft, position);
    next = await askKey(session, shown);
    if (next === "show") shown = await current();
  }
  return next;
}

export async function reviewDrafts(
  vault: Vault,
  drafts: Draft[],
  { many }: { many: boolean },
): Promise<{ isQuit: boolean }> {
  const session: Session = { vault, queue: drafts.map(({ path }) => path), total: drafts.length, decided: [] };
  if (many) record(session, await decideOnMany(vault, drafts));
  for (;;) {
    const left = await waiting(session);
    session.queue = left.map(({ path }) => path);
    if (!left[0] || (await reviewFirst(session, left[0])) === "quit") break;
    session.queue.shift();
  }
  const dismissed = session.decided.filter(({ action }) => action === "archive").length;
  const promoted = session.decided.length - dismissed;
  print(`\n${promoted} promoted, ${dismissed} dismissed, ${session.total - promoted - dismissed} left.`);
  const last = session.decided.at(-1);
  if (last) printNextSteps(vault, [["Take the last one back", "undo", last.name]]);
  return { isQuit: session.queue.length > 0 };
}
