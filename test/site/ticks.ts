import { noteAddress } from "../../src/site/addresses.ts";
import { readSite } from "../../src/site/site.ts";
import { stepOf } from "../../src/steps/index.ts";
import { openVault } from "../../src/vault/vault.ts";
import { ledgerSteps } from "../../vault-schema/episode.ts";

/** Whether a step of the ledger does what a procedure's step quotes: by its key, or as a path with blanks. */
function isQuotedIn(markdown, step) {
  const quoted = [...markdown.matchAll(/(`+)(.*?[^`])\1(?!`)/g)].map(([, , text]) => text.trim());
  const keyOf = (text) => stepOf({ kind: step.kind, text }).key ?? text;
  const asPath = (text) => new RegExp(`^${text.replace(/[^\w<>/-]/g, "\\$&").replace(/<[\w-]+>/g, ".+")}$`);
  return quoted.some(
    (text) =>
      [text, text.replace(/<[\w-]+>/g, "1")].some((form) => keyOf(form) === keyOf(step.text)) ||
      (step.kind !== "shell" && asPath(text).test(step.text)),
  );
}

/** Follows every tick on every page of a vault's site to the step that it links to. */
export async function followTicks(dir) {
  const site = await readSite(await openVault(dir), "exported");
  const ticks = [];
  for (const address of site.lessons.map(({ path }) => noteAddress(path))) {
    const { steps = [], runs = [] } = (await site.find(address).load()).evidence ?? {};
    for (const run of runs) {
      for (const [column, mark] of run.marks.entries()) {
        if (mark.state === "skipped" || mark.state === "unknown") continue;
        const page = await site.find(mark.address)?.load();
        const step = page && ledgerSteps(page.entry)[Number(mark.anchor.replace("step-", "")) - 1];
        const { full } = steps[column];
        const isRight = step !== undefined && isQuotedIn(full, step);
        ticks.push({ address, ticked: full, found: step?.text, isRight, isElsewhere: mark.address !== run.address });
      }
    }
  }
  return ticks;
}
