// A guard's hooks are added and removed by `install`, so they can be out of step with its setting.
import { GUARDS, type Guard } from "../../agents/guards.ts";
import { planWiring } from "../../agents/wiring/plan.ts";
import type { Target } from "../../agents/wiring/target.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Symptom } from "./diagnosis.ts";

function notWired(guard: Guard, fix: string): Symptom {
  return { state: "fail", found: `guards.${guard} is on, and its hooks are not wired.`, fix };
}

/** For a host that has the plugin or links alone. */
export function guardsNeverWired({ settings }: Vault, fix: string): Symptom[] {
  return GUARDS.filter((guard) => settings.guards[guard]).map((guard) => notWired(guard, fix));
}

/** Empty unless the host's files are just as `install` would leave them with some guards switched the other way. */
export function guardsOutOfStep(target: Target, fix: string): Symptom[] {
  const { settings } = target;
  const subsets = GUARDS.reduce<Guard[][]>((sets, guard) => sets.flatMap((set) => [set, [...set, guard]]), [[]]);
  const switched = subsets.find((set) => {
    const guards = { ...settings.guards };
    for (const guard of set) guards[guard] = !guards[guard];
    const { changes, faults } = planWiring({ wanted: [{ ...target, settings: { ...settings, guards } }] });
    return changes.length + faults.length === 0;
  });
  return (switched ?? []).map((guard) =>
    settings.guards[guard]
      ? notWired(guard, fix)
      : { state: "note", found: `guards.${guard} is off, and its hooks are still started.`, fix },
  );
}
