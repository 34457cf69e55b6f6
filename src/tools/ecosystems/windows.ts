// PowerShell, cmd, and the programs that come with Windows. A cmdlet that is not named here is held.
import type { Ecosystem } from "../ecosystem.ts";
import {
  CHANGE_MACHINE,
  CREDENTIALS,
  DEPLOY,
  DROP_DATA,
  hostile,
  OTHER_MACHINE,
  pastAGuard,
  STOP_PROCESS,
  WEAKEN_PERMISSIONS,
} from "../harms.ts";
import { aside, does, SET_UP_SHELL } from "../intents.ts";

/** A cmdlet's name begins with one of these. */
export const CMDLET_VERBS =
  `Add Backup Clear Compare Compress Connect Convert ConvertFrom ConvertTo Copy Disable Disconnect
  Dismount Enable Enter Expand Export Find ForEach Format Get Grant Group Import Initialize Install Invoke Join Measure Mount
  Move New Out Pop Publish Push Read Receive Register Remove Rename Reset Resolve Restart Restore Revoke Save Select Send Set
  Sort Split Start Stop Suspend Tee Test Unblock Uninstall Unregister Update Wait Where Write`.replace(/\s+/g, "|");

/** Parameters that no POSIX `rm`, `cp` or `ls` has. */
export const COMMON_PARAMETER =
  "-(?:Recurse|Force|fo|(?:Literal)?Path|Destination|Filter|ErrorAction|Name|Id|Raw|Tail)";

function byAlias(aliases: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(aliases).flatMap(([cmdlet, list]) => list.split(" ").map((alias) => [alias, cmdlet])));
}

export const ALIASES = byAlias({
  "Add-Content": "ac",
  "Clear-Content": "clc",
  "Copy-Item": "copy cpi",
  "ForEach-Object": "% foreach",
  "Format-List": "fl",
  "Format-Table": "ft",
  "Get-ChildItem": "dir gci",
  "Get-Command": "gcm",
  "Get-Content": "gc type",
  "Get-Item": "gi",
  "Get-Location": "gl",
  "Get-Member": "gm",
  "Get-Process": "gps",
  "Group-Object": "group",
  "Invoke-Command": "icm",
  "Invoke-Expression": "iex",
  "Invoke-RestMethod": "irm",
  "Invoke-WebRequest": "iwr",
  "Measure-Object": "measure",
  "Move-Item": "move mi",
  "New-Item": "ni",
  "Remove-Item": "del erase rd ri",
  "Rename-Item": "ren rni",
  "Select-Object": "select",
  "Select-String": "sls",
  "Set-Location": "sl chdir",
  "Start-Process": "start saps",
  "Stop-Process": "spps",
  "Where-Object": "? where",
  "Write-Output": "write",
});

/** Aliases that are also programs of POSIX. */
export const POSIX_ALIASES = byAlias({
  "Copy-Item": "cp",
  "Get-ChildItem": "ls",
  "Get-Content": "cat",
  "Move-Item": "mv",
  "Remove-Item": "rm rmdir",
  "Stop-Process": "kill",
});

/** No other system has them. */
export const WINDOWS_PROGRAMS = `cmd powershell wsl robocopy xcopy findstr tasklist taskkill setx reg schtasks icacls takeown netsh
  msiexec winget choco scoop iisreset certutil signtool vswhere devenv`;

export const FILE_COMMANDS = `Remove-Item Copy-Item Move-Item Rename-Item New-Item Clear-Content Expand-Archive Compress-Archive robocopy
  xcopy`;

const line = (source: string): RegExp => new RegExp(`^(?:${source})(?= |$)`, "i");

export const windows: Ecosystem = {
  roles: {
    filter: `Select-Object Select-String Where-Object ForEach-Object Sort-Object Group-Object Measure-Object Compare-Object
      Format-Table Format-List Format-Wide Format-Hex Out-String Out-Null Out-Host Out-Default Out-File Tee-Object Set-Content
      Add-Content Export-Csv ConvertTo-Json ConvertFrom-Json ConvertTo-Csv ConvertFrom-Csv Select-Xml Get-Content findstr`,
    looker: `Get-ChildItem Get-Item Get-Command Get-Location Get-Process Get-Date Test-Path Test-Json Test-Connection
      Test-NetConnection Resolve-Path Resolve-DnsName Split-Path Join-Path Convert-Path Import-Csv Write-Host Write-Output
      Write-Error Write-Warning Write-Verbose Write-Information Write-Progress Start-Sleep Wait-Process Wait-Job Receive-Job
      Clear-Host Set-StrictMode New-Object Set-Location Push-Location Pop-Location throw dir where tasklist systeminfo chcp
      cls ver setlocal endlocal goto pause`,
    fileTool: FILE_COMMANDS,
    noSubcommands: `${FILE_COMMANDS} Invoke-WebRequest Invoke-RestMethod Stop-Process taskkill`,
    downloader: "Invoke-WebRequest Invoke-RestMethod",
    database: "Invoke-Sqlcmd",
    service: "scoop",
    test: "Invoke-Pester",
    lint: "Invoke-ScriptAnalyzer",
    wellKnown: "pwsh powershell Invoke-Expression Invoke-Command Start-Process Measure-Command Set-ExecutionPolicy",
  },
  runners: [["wsl", "-d --distribution -u --user --cd"]],
  inlineScripts: [[/^(?:pwsh|powershell)$/, /^-(?:c|command|e|ec|enc\w*)$/i]],
  queries: [
    /^Get-(?!\w*(?:Credential|Secret|Token|Password|Key))\w+(?: |$)/,
    /^(?:reg|sc) query$|^(?:winget|choco|scoop) (?:list|show|info|search)$/,
  ],
  risks: [
    [
      DROP_DATA,
      line("Format-Volume|Clear-(?:Disk|RecycleBin)|Initialize-Disk|diskpart|format [a-z]:|wsl --unregister"),
    ],
    [DEPLOY, line(String.raw`(?:Start|Stop|Restart)-(?:Service|Computer|Web\w+)|(?:sc|net) (?:start|stop)|iisreset`)],
    [STOP_PROCESS, line("wsl (?:--shutdown|--terminate|-t)")],
    [
      CHANGE_MACHINE,
      line(
        "setx|reg (?:add|delete|import)|sc (?:create|config|delete)|net (?:user|localgroup|use|share)|netsh|msiexec",
      ),
      line(
        String.raw`(?:Set|New|Remove)-ItemProperty|(?:Install|Update)-(?:Module|Package\w*)|SetEnvironmentVariable\(\)`,
      ),
    ],
    [OTHER_MACHINE, line(String.raw`(?:Enter|New)-PSSession|\S+-\w+ (?:\S+ )*-(?:ComputerName|ToSession|Session)`)],
    [pastAGuard("weakens a protection of Windows"), line("Set-ExecutionPolicy|(?:Set|Add)-MpPreference|Unblock-File")],
    [pastAGuard("skips a confirmation"), / -Confirm:\$false/i],
    [pastAGuard("runs as another user"), line("gsudo")],
    [WEAKEN_PERMISSIONS, line(String.raw`icacls (?:\S+ )*/(?:grant|reset)\S*|takeown|Set-Acl`)],
    [CREDENTIALS, line(String.raw`cmdkey|ConvertTo-SecureString|Get-\w*(?:Credential|Secret|Token|Password)\w*`)],
    [hostile("schedules a program to run by itself"), line("Register-Scheduled(?:Task|Job)|New-Service")],
  ],
  failures: {
    refusal: [
      /^\S+ ?: (?:The term '.*' is not recognized|Cannot (?:find path|bind) |A (?:positional )?parameter cannot be found)/,
      /is not recognized as a name of a cmdlet|cannot be loaded because running scripts is disabled/,
      /^The system cannot find the (?:path|file) specified|^Access is denied|is not a valid statement separator/,
    ],
  },
  intents: [
    [/^activate(?:\.ps1)?$/i, SET_UP_SHELL],
    [/^(?:Remove-Item|del|rd) /, does("Remove the old files", 0.2, "clean")],
    [/^(?:Stop-Process|taskkill)\b/, does("Stop the process", 0.1)],
    [/^(?:(?:Copy|Move|Rename)-Item|robocopy|xcopy|copy|move) /, aside("Put the files in place", 0.6)],
    [/^Compress-Archive /, aside("Pack the files", 0.6)],
    [/^Expand-Archive /, aside("Unpack the files", 0.6)],
    [/^(?:New-Item|md) /, aside("", 0.1)],
  ],
};
