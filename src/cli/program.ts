import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { AREAS } from "./areas.ts";
import { tellOfKeptFiles } from "./views/kept-files.ts";

/** The whole command line, with the details of those commands for which `isWanted` holds. */
export async function buildProgram(isWanted: (name: string) => boolean): Promise<Command> {
  const program = new Command("wellworn")
    .description(manifest.description)
    .version(manifest.version)
    .option("--vault <dir>", "the vault (default: WELLWORN_VAULT, or ~/.wellworn)")
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, "wellworn:")) })
    .commandsGroup("Help:")
    .helpCommand(true)
    .exitOverride();
  for (const [area, specs] of Object.entries(AREAS)) {
    for (const { name, summary, example, hidden = false, load } of specs) {
      const command = program.command(name, { hidden }).description(summary).helpGroup(`${area}:`);
      command.addHelpText("after", `\nExample:\n  wellworn ${example}`);
      if (isWanted(name)) (await load()).default(command);
    }
  }
  return program.addHelpText("after", "\nExample:\n  wellworn scan && wellworn curate");
}

/** True when only options are given, and none of them asks for help. */
function isBare(args: string[]): boolean {
  return args.every((arg, index) => /^--(json|vault(=.*)?)$/.test(arg) || args[index - 1] === "--vault");
}

export async function runProgram(given: string[]): Promise<void> {
  const args = isBare(given) ? ["status", ...given] : given;
  const program = await buildProgram((name) => args.includes(name));
  let ran: Command | undefined;
  program.hook("preAction", (_, command) => {
    ran = command;
  });
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander has printed its own message.
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } finally {
    // Also after a failure, of which a file that was set aside may be the cause.
    if (ran) await tellOfKeptFiles(ran);
  }
}
