import { spawn } from "node:child_process";
import { CLI, NODE } from "./machine.ts";

/** Runs the CLI on a pseudo-terminal. Each turn waits for a text, may act, and then types. Gives all that was shown. */
export function onTerminal(home, args, turns, { columns = 100, rows = 50 } = {}) {
  const command = `stty cols ${columns} rows ${rows}; '${NODE}' '${CLI}' ${args}`;
  const child = spawn("script", ["-qec", command, "/dev/null"], {
    cwd: home.home,
    env: { ...home.env, NO_COLOR: "1" },
  });
  let [screen, from] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
    if (turns.length === 0 || !screen.includes(turns[0][0], from)) return;
    from = screen.length;
    const [, keys, meanwhile] = turns.shift();
    meanwhile?.();
    child.stdin.write(keys);
  });
  return new Promise((resolve) => child.on("close", () => resolve(screen)));
}
