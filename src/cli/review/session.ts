// One draft at a time: its effects and text, its questions, then one key.
import type { Draft } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { type Decided, dismiss, promote } from "../../actions/decide/decide.ts";
import { editGuide } from "../../actions/decide/edit.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { readKey } from "../ask.ts";
import { editInEditor } from "../dialogs/editor.ts";
import { print, styled, warn } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";
import { printNextSteps } from "../views/plan.ts";
import { printDraft } from "./draft.ts";
import { printEvidence } from "./evidence.ts";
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
  const { drafts } = await readContents(vault);
  return queue.flatMap((path) => drafts.find((draft) => draft.path === path) ?? []);
}

function record(session: Session, decided: Decided[]): void {
  printDecided(decided);
  session.decided.push(...decided);
}

/** An approval is of the text that was shown. */
async function approve(session: Session, draft: Draft): Promise<Next> {
  const latest = (await waiting(session)).find(({ path }) => path === draft.path);
  const wording = ({ passages }: Draft): string => passages.map(({ markdown }) => markdown).join("\n");
  if (latest && wording(latest) !== wording(draft)) {
    warn("It has changed since it was shown, so here it is again.");
    return "show";
  }
  record(session, await promote(session.vault, [draft.path]));
  return "next";
}

async function revise({ vault }: Session, { path }: Draft): Promise<Next> {
  const note = await askText("What should your agent change? Enter alone has it polish the wording.");
  if (typeof note !== "string") return note.isQuit ? "quit" : "ask";
  const { polishAndShow } = await import("../dialogs/polish.ts");
  return (await polishAndShow(vault, path, { note })) ? "show" : "ask";
}

const KEYS: Record<string, { label: string; act: (session: Session, draft: Draft) => Next | Promise<Next> }> = {
  a: { label: "[a]pprove", act: approve },
  r: {
    label: "[r]eject",
    async act(session, { path }): Promise<Next> {
      record(session, await dismiss(session.vault, [path], "you rejected it in review"));
      return "next";
    },
  },
  e: { label: "[e]dit", act: ({ vault }, { path }) => editInEditor(vault, path).then(() => "show") },
  i: { label: "rev[i]se", act: revise },
  s: { label: "[s]kip", act: () => "next" },
  v: {
    label: "e[v]idence",
    act(_session, draft) {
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

async function askKey(session: Session, draft: Draft): Promise<Next> {
  print();
  // A long draft has pushed its risks off the screen.
  for (const risk of risksOf(draft)) print(styled("red", `Risk: ${describeRisk(risk)}`));
  const labels = Object.values(KEYS).map(({ label }) => label);
  const key = await readKey(Object.keys(KEYS), styled("bold", draft.name), `\n${labels.join("  ")}  `);
  return attempt(() => KEYS[key ?? "q"]?.act(session, draft) ?? "quit");
}

async function answerQuestions({ vault }: Session, draft: Draft): Promise<Next> {
  const { answers, isQuit } = await askQuestions(draft, () => printEvidence(draft));
  if (answers.length > 0) await editGuide(vault, draft.path, { answers });
  return isQuit ? "quit" : "ask";
}

async function reviewFirst(session: Session, first: Draft): Promise<Next> {
  const current = async (): Promise<Draft | undefined> =>
    (await waiting(session)).find(({ path }) => path === first.path);
  const position = `${session.total - session.queue.length + 1} of ${session.total}`;
  await printDraft(session.vault, first, position);
  let next = await attempt(() => answerQuestions(session, first));
  let draft = await current();
  while (draft && (next === "ask" || next === "show")) {
    if (next === "show") await printDraft(session.vault, draft, position);
    next = await askKey(session, draft);
    if (next === "show") draft = await current();
  }
  return next;
}

export async function reviewDrafts(vault: Vault, drafts: Draft[], { many }: { many: boolean }): Promise<void> {
  const session: Session = { vault, queue: drafts.map(({ path }) => path), total: drafts.length, decided: [] };
  if (many) record(session, await decideOnMany(vault, drafts));
  for (;;) {
    const left = await waiting(session);
    session.queue = left.map(({ path }) => path);
    if (!left[0] || (await reviewFirst(session, left[0])) === "quit") break;
    session.queue.shift();
  }
  const rejected = session.decided.filter(({ action }) => action === "archive").length;
  const approved = session.decided.length - rejected;
  print(`\n${approved} approved, ${rejected} rejected, ${session.total - approved - rejected} left.`);
  const last = session.decided.at(-1);
  if (last) printNextSteps(vault, [["Take the last one back", "undo", last.name]]);
}
