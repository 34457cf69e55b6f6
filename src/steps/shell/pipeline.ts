import { invocationOf } from "../invocation.ts";
import { looksAround } from "../look-around.ts";
import { inlineScriptIndex } from "./inline-text.ts";
import { argvOf, type SimpleCommand } from "./simple-command.ts";

/** An inline script at the end of a pipe is how agents pick a field out of JSON. */
function isFilter(stage: SimpleCommand): boolean {
  if (stage.sudo) return false;
  const argv = argvOf(stage);
  return looksAround(invocationOf(argv)) || inlineScriptIndex(argv) > 0;
}

/** Makes one command of a pipeline: its last stage that is no filter, with the other stages attached. */
export function foldPipeline(stages: SimpleCommand[]): SimpleCommand | undefined {
  const last = stages.findLastIndex((stage, index) => index === 0 || !isFilter(stage));
  const main = stages[last];
  if (!main) return undefined;
  const pipedFrom = stages.slice(0, last);
  const filters = stages.slice(last + 1);
  return {
    ...main,
    text: [...pipedFrom, main].map((stage) => stage.text).join(" | "),
    joined: stages[0]?.joined ?? main.joined,
    writes: stages.reduce<string[]>((all, { writes }) => (writes.length > 0 ? all.concat(writes) : all), []),
    pipedFrom: [...pipedFrom, ...main.pipedFrom],
    filters: [...main.filters, ...filters],
  };
}
