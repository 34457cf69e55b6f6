import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE, MIGRATE, PUBLISH } from "../harms.ts";
import { INSTALL, PACK, PUBLISH_PACKAGE } from "../intents.ts";

export const dotnet: Ecosystem = {
  roles: { toolchain: "dotnet", build: "msbuild", installer: "dotnet", guessedCommands: "dotnet" },
  groups: { dotnet: "ef tool nuget" },
  buildOutput: "obj",
  risks: [
    [PUBLISH, command("dotnet|nuget", "push")],
    [CHANGE_MACHINE, command("dotnet", "-g|--global")],
    [MIGRATE, command("dotnet", "ef database update|drop")],
  ],
  // `publish` only fills a folder, and `restore` fetches packages.
  harmless: [/^(?:dotnet|nuget) (?:publish|(?:tool |workload )?restore)(?: |$)/],
  failures: {
    summary: [/^Build FAILED/],
    testSummary: [/^Failed! +-/],
    lintSummary: [/^[1-9]\d* Error\(s\)/],
    failedTest: [/^Failed \S+ \[/],
  },
  passes: [/^Passed! /],
  intents: [
    [/^dotnet nuget push/, PUBLISH_PACKAGE],
    [/^dotnet pack/, PACK],
    [/^dotnet restore$/, INSTALL],
  ],
};
