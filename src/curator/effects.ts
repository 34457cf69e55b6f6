import type { Guide } from "../../vault-schema/contents.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { type Effects, effectsOf } from "../shell/index.ts";
import { commandsIn, evidentCommands } from "./commands.ts";

function inCode(items: string[]): string {
  return items.map((item) => `\`${item}\``).join(", ");
}

const SENTENCES: Record<keyof Effects, (items: string[]) => string> = {
  programs: (items) => `Runs ${inCode(items)}.`,
  writes: (items) => `Writes ${inCode(items)}.`,
  sends: (items) => `It ${items.join(", and ")}.`,
  destroys: (items) => `It could destroy ${items.join(", ")}.`,
};

/** What following a draft or skill does, in Markdown. A stated Effects section stands only while it is as mined. */
export function describeEffects(guide: Guide, isAsMined: boolean): string {
  const stated = withRole(guide, "effects").map(({ markdown }) => markdown);
  if (isAsMined && stated.length > 0) return stated.join("\n");
  const acting = withRole(guide, "prerequisites", "procedure", "pitfalls", "verification", "script", "other");
  const effects = (guide.origin === "imported" ? evidentCommands(guide) : acting.flatMap(commandsIn)).map(effectsOf);
  const sentences = (Object.keys(SENTENCES) as (keyof Effects)[]).flatMap((key) => {
    const items = [...new Set(effects.flatMap((effect) => effect[key]))];
    return items.length > 0 ? SENTENCES[key](items) : [];
  });
  return (
    sentences.join(" ") ||
    (effects.length > 0 ? "Runs only standard utilities and the project's own scripts." : "Names no command.")
  );
}
