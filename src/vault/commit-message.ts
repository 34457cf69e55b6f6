// How a commit's message is written, and how it is read back. Nothing else knows its form.
import type { Commit, CommitMessage, DecisionMark } from "../../vault-schema/change.ts";

export const COMMITTER = { name: "Wellworn", email: "wellworn@localhost" };

export function formatMessage({ kind, summary, body, decision }: CommitMessage): string {
  const subject = `${kind}: ${summary.replace(/\s+/g, " ")}`;
  const paragraphs = [subject, body, decision && formatTrailers(decision)];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function formatTrailers({ by, id, editedPaths }: DecisionMark): string {
  const lines = [`Decided-By: ${by}`, `Id: ${id.replace(/\s/g, "")}`];
  return [...lines, ...editedPaths.map((path) => `By-Hand: ${path}`)].join("\n");
}

/** A commit as git prints it. */
export interface RawMessage {
  author: string;
  committer: string;
  subject: string;
  trailers: string[];
}

export interface ParsedMessage extends Pick<Commit, "kind" | "decision"> {
  /** The person changed the files without a command of Wellworn's, whoever committed them afterwards. */
  byHand: boolean;
  /** By hand, or by a decision of theirs. */
  byPerson: boolean;
}

/** A commit that the person wrote is a `revert` or an `edit`, whatever its subject begins with. */
function parseKind({ author, subject }: RawMessage): string {
  // Git words the revert of a revert as `Reapply`.
  if (/^(Revert|Reapply) /.test(subject)) return "revert";
  const ownKind = author === COMMITTER.name ? /^([\w-]+): /.exec(subject)?.[1] : undefined;
  return ownKind ?? "edit";
}

function parseTrailers(trailers: string[]): DecisionMark | undefined {
  const valuesOf = (key: string): string[] =>
    trailers.filter((line) => line.startsWith(`${key}: `)).map((line) => line.slice(key.length + 2));
  const [by] = valuesOf("Decided-By");
  if (!by) return undefined;
  return { by: by as DecisionMark["by"], id: valuesOf("Id")[0] ?? "", editedPaths: valuesOf("By-Hand") };
}

export function parseMessage(message: RawMessage): ParsedMessage {
  const kind = parseKind(message);
  const decision = parseTrailers(message.trailers);
  // `edit` is also a command, whose commit is a decision.
  const byHand = message.committer !== COMMITTER.name || kind === "revert" || (kind === "edit" && !decision);
  return { kind, ...(decision && { decision }), byHand, byPerson: byHand || decision?.by === "person" };
}

/** The option with which `git log` passes over commits of other kinds. */
export function kindOption(kind: string): string {
  return `--grep=^${kind}: `;
}
