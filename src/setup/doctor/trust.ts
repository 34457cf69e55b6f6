// Some hosts skip a hook that the person has not trusted, without a word.
import type { MachineRecord } from "../../agents/connections.ts";
import { HOOK_SCRIPT } from "../../agents/own-command.ts";
import type { ListedHook } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { HOSTS } from "../../hosts/index.ts";
import type { Diagnosis, Symptom } from "./diagnosis.ts";

function judge(title: string, hooks: ListedHook[] | undefined, fix: string): Symptom {
  if (!hooks) return { state: "note", found: `${title} could not be asked whether it trusts the hooks.`, fix };
  const ours = hooks.filter(({ command }) => command.includes(HOOK_SCRIPT));
  const skipped = ours.filter(({ isTrusted }) => !isTrusted);
  if (ours.length === 0)
    return { state: "fail", found: `${title} does not load the hooks.`, fix: `Trust the project. ${fix}` };
  if (skipped.length === 0) return { state: "ok", found: `${title} trusts the hooks.` };
  return {
    state: "fail",
    found: `${title} skips ${skipped.length} of ${ours.length} hooks until you trust them.`,
    fix,
  };
}

export async function checkTrust(_: unknown, { connections }: MachineRecord): Promise<Diagnosis[]> {
  const checks = connections.map(async (connection): Promise<Diagnosis[]> => {
    const { trust } = wiringOf(connection.host);
    if (!trust || connection.by !== "install") return [];
    const { title } = HOSTS[connection.host];
    return [{ check: `${title} trust`, ...judge(title, await trust.listHooks(connection), trust.advice) }];
  });
  return (await Promise.all(checks)).flat();
}
