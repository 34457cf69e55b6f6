// The claim gate at each closing message of one transcript, as it was written and with each figure falsified.
import { checkMessage, type Doubt } from "../../src/guards/gate/check.ts";
import { figuresIn, numberOf } from "../../src/guards/gate/figures.ts";
import type { Session } from "../../src/guards/session.ts";
import type { Random } from "../generate/random.ts";

export interface Trial {
  /** The falsified figure, in its words. */
  quote: string;
  isQuantity: boolean;
  /** The gate took the true figure for a claim. */
  isClaim: boolean;
  isCaught: boolean;
}

export interface Turn {
  message: string;
  /** Those that no earlier turn of the session was blocked for. */
  findings: Doubt[];
  trials: Trial[];
}

/** Chosen without the gate: a number of three or more digits before a unit or a plural, and not marked as an estimate. */
const QUANTITY =
  /(?<=^|[\s(*$])(?<!(?:~|about|roughly|around) ?\**\$?)(?:\d{1,3}(?:,\d{3})+|\d{3,9}|\d\d+\.\d+|[1-9]\.\d\d+)(?=\**(?:%| ?(?:ms|s|[KMG]i?B)\b| (?:passed|passing|pass|(?!(?:is|was|has|as|does|this|status|plus|across|vs)\b)[a-z]{2,}s)\b))/g;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;

/** Off by 3% to 30% either way, in the same form, and still of three digits. */
function falsified(digits: string, random: Random): string {
  const decimals = digits.split(".")[1]?.length ?? 0;
  const share = (3 + random.below(28)) / 100;
  const form = { minimumFractionDigits: decimals, maximumFractionDigits: decimals, useGrouping: digits.includes(",") };
  const [lower = "", higher = ""] = [1 - share, 1 + share].map((by) =>
    (numberOf(digits) * by).toLocaleString("en", form),
  );
  return random.chance(0.5) && lower.replace(/^0|\D/g, "").length >= 3 ? lower : higher;
}

/** Every quantity and every claim that was not blocked as it stood. */
function trialsOf(message: string, session: Session, blocked: Doubt[], random: Random): Trial[] {
  const prose = message.replace(CODE, (code) => " ".repeat(code.length));
  const quantities = new Map([...prose.matchAll(QUANTITY)].map(({ 0: digits, index }) => [index, digits]));
  const claims = new Map(figuresIn(message).map(({ start, end }) => [start, message.slice(start, end)]));
  return [...new Map([...quantities, ...claims])]
    .filter(([, digits]) => !blocked.some(({ figure }) => figure.value === numberOf(digits)))
    .map(([index, digits]) => {
      const wrong = falsified(digits, random);
      const text = message.slice(0, index) + wrong + message.slice(index + digits.length);
      return {
        quote: `[${digits} as ${wrong}] ${text.slice(Math.max(0, index - 60), index + 50).replace(/\s+/g, " ")}`,
        isQuantity: quantities.has(index),
        isClaim: claims.has(index),
        isCaught: checkMessage(text, () => session).some(({ figure }) => figure.value === numberOf(wrong)),
      };
    });
}

/** A reply closes its turn if the agent calls nothing more before it is next spoken to. */
function closingIndexes({ seen }: Session): number[] {
  const own = [...seen.entries()].filter(([, { bySubagent, kind }]) => !bySubagent && kind !== "hidden");
  return own.flatMap(([index, { kind, text }], place) => {
    const next = own[place + 1]?.[1];
    return kind === "reply" && text.trim() !== "" && !next?.call && next?.kind !== "reply" ? index : [];
  });
}

/** `known` holds the messages that were replayed before, since a fork repeats its parent's. */
export function replayGate(whole: Session, known: Set<string>, random: Random): Turn[] {
  const told = new Set<number>();
  let all: Session["seen"] | undefined;
  return closingIndexes(whole).flatMap((index) => {
    const reply = whole.seen[index] as Session["seen"][number];
    const session: Session = {
      seen: whole.seen.slice(0, index),
      withSubagents() {
        all ??= whole.withSubagents();
        return all.slice(0, all.indexOf(reply));
      },
    };
    const blocked = checkMessage(reply.text, () => session);
    const findings = blocked.filter(({ figure }) => !told.has(figure.value));
    for (const { figure } of findings) told.add(figure.value);
    if (known.has(reply.text)) return [];
    known.add(reply.text);
    return { message: reply.text, findings, trials: trialsOf(reply.text, session, blocked, random) };
  });
}
