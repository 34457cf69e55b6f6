import { UserError } from "../../../vault-schema/user-error.ts";
import { RUNNABLE_HOSTS } from "../../hosts/adapters.ts";
import { findProgram } from "../../hosts/find-program.ts";
import { HOSTS, type HostName } from "../../hosts/index.ts";

/** One of the person's agents, found on this machine. */
export interface Agent {
  host: HostName;
  /** The path of its program. */
  file: string;
  /** Without it, the host's own default. */
  model: string | undefined;
  timeoutSeconds: number;
  /** The setting that gave the time limit. */
  timeoutSetting: string;
}

export interface AgentChoice {
  /** A host, its program's name, or `auto` for the first that is installed. */
  host: string;
  model: string;
  timeout_seconds: number;
}

export function chooseAgent({ host: wanted, model, timeout_seconds }: AgentChoice): Agent {
  const hosts = RUNNABLE_HOSTS.filter((host) => ["auto", host, HOSTS[host].program].includes(wanted.toLowerCase()));
  if (hosts.length === 0) {
    throw new UserError(`${JSON.stringify(wanted)} is no agent that can be run; use ${RUNNABLE_HOSTS.join(", ")}`, 2);
  }
  for (const host of hosts) {
    const file = findProgram(HOSTS[host].program);
    if (file)
      return {
        host,
        file,
        model: model || undefined,
        timeoutSeconds: timeout_seconds,
        timeoutSetting: "agent.timeout_seconds",
      };
  }
  const programs = hosts.map((host) => `\`${HOSTS[host].program}\``).join(" or ");
  throw new UserError(`this needs an agent of yours, and there is no ${programs} on the PATH`);
}
