import { Command, CommanderError, Help } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { AREAS } from "./areas.ts";
import { hasTerminal } from "./ask.ts";
import { tellOfKeptFiles } from "./views/kept-files.ts";

/** Only the page leaves the other commands out, so that a misspelt one is still suggested. */
function everydayHelp(command: Command, helper: Help): string {
  const names = Object.values(AREAS).flatMap((specs) => specs.flatMap(({ name, everyday }) => (everyday ? name : [])));
  helper.visibleCommands = ({ commands }) => commands.filter((one) => names.includes(one.name()));
  const page = Help.prototype.formatHelp.call(helper, command, helper);
  return command.parent ? page : `${page}\nEvery command: wellworn help --all\n`;
}

/** The whole command line, with the details of those commands for which `isWanted` holds. */
export async function buildProgram(isWanted: (name: string) => boolean, listsAll = false): Promise<Command> {
  const program = new Command("wellworn")
    .description(manifest.description)
    .version(manifest.version)
    .option("--vault <dir>", "the vault (default: WELLWORN_VAULT, or ~/.wellworn)")
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => command.name(),
      ...(!listsAll && { formatHelp: everydayHelp }),
    })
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
  return program.addHelpText("after", "\nTo begin, run wellworn alone: it reads your history, and offers to connect.");
}

/** True when only options are given, and none of them asks for help. */
function isBare(args: string[]): boolean {
  return args.every((arg, index) => /^--(json|vault(=.*)?)$/.test(arg) || args[index - 1] === "--vault");
}

export async function runProgram(given: string[]): Promise<void> {
  const usual = hasTerminal() && !given.includes("--json") ? "welcome" : "status";
  const args = isBare(given) ? [usual, ...given] : given;
  const program = await buildProgram((name) => args.includes(name), args.includes("--all"));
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
