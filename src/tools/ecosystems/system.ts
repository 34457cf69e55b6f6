// Shells, the standard utilities, and what administers a machine.
import { command, type Ecosystem } from "../ecosystem.ts";
import {
  CHANGE_MACHINE,
  CREDENTIALS,
  DELETE_FILES,
  DEPLOY,
  DROP_DATA,
  hostile,
  pastAGuard,
  STOP_PROCESS,
  WEAKEN_PERMISSIONS,
} from "../harms.ts";
import { aside, does, reads, SET_UP_SHELL } from "../intents.ts";

export const system: Ecosystem = {
  roles: {
    shell: "sh bash zsh dash ksh ash fish",
    interpreter: "sh bash zsh dash pwsh source .",
    standard: `. : [ alias awk basename bash cat cd chmod chown cmp command cp cut date df diff dirname du echo env eval exit
      export false find grep head kill ln ls mkdir mktemp mv printf ps pwd read rm rmdir sed seq set sh sleep sort source stat
      tail tar tee test touch tr trap true type uname uniq unset wait wc which xargs yes`,
    filter: `head tail grep egrep fgrep rg ag sed gsed awk gawk cut sort uniq wc tr jq yq cat less more bat tee column nl fold fmt
      rev tac paste xxd od hexdump strings base64 expand ts true json_pp xmllint cksum md5 md5sum shasum sha1sum sha256sum bc
      comm diff`,
    looker: `ls ll la eza exa tree find fd ack stat file du df pwd which whereis type command whoami id hostname uname date cal
      echo printf printenv env realpath readlink basename dirname cmp test [ [[ false : sleep wait ps pgrep top lsof netstat ss
      uptime free nproc man help history jobs seq read set shopt exit return break continue local trap cloc tokei sw_vers arch
      mdfind locate mktemp clear yes disown`,
    fileTool: `cp mv rm rmdir mkdir touch ln chmod tar zip unzip gzip gunzip xz zstd patch install find fd xargs sd cd export unset
      source . alias eval kill declare readonly shift umask ulimit getopts let`,
    noSubcommands: `ls cat grep rg find echo printf cp mv rm mkdir rmdir touch chmod chown ln kill pkill killall tar zip unzip sed
      awk head tail wc which open sleep export unset source diff tee test xargs`,
    service: "brew apt apt-get dnf yum apk pacman snap choco winget pm2 service defaults",
    installer: "brew apt apt-get dnf apk",
    wellKnown: "sudo",
    guessedCommands: "brew",
  },
  groups: { brew: "services" },
  runners: [
    ["xvfb-run", ""],
    ["arch", "-arch -d -e"],
    ["numactl", "-C -N -i -m -p"],
  ],
  buildOutput: "dist build out coverage .cache tmp .tmp test-results",
  harmless: [/^brew --prefix(?: \S+)?$/],
  queries: [/^(?:brew|apt) (?:list|show|info|search)$/],
  risks: [
    [DELETE_FILES, command("mv", "/dev/null")],
    [
      DROP_DATA,
      command(String.raw`mkfs\S*|wipefs|fdisk|parted`),
      command("dd", "of"),
      /^cp \/dev\/null /,
      command("diskutil", String.raw`erase\w+`),
      command("crontab", "-r"),
    ],
    [
      DEPLOY,
      command("systemctl|service|supervisorctl|pm2", "restart|reload|stop|disable"),
      command("reboot|shutdown|poweroff"),
    ],
    // A job of its own shell is a process that it started.
    [STOP_PROCESS, /^(?:pkill|killall|taskkill|Stop-Process|fuser -\w*k)|^kill(?!(?: -\w+)? (?:%\d*|\$!)$| -0 )/],
    [CHANGE_MACHINE, /^(?:date (?:.* )?(?:-s|--set)|hostname [^-])/],
    [pastAGuard("runs as another user"), command("su|pkexec|runas|sudo|doas")],
    [
      WEAKEN_PERMISSIONS,
      command("chmod", String.raw`[0-7]?[0-7]{2}[2367]|[2467][0-7]{3}|[ug]*[ao][ugo]*[+=][rx]*w\w*|[ugo]*\+s`),
      /^(?:setenforce 0|ufw disable|csrutil disable|spctl --\w+-disable|xattr .*(?:quarantine|-c))/,
    ],
    [
      CREDENTIALS,
      command("security", String.raw`\S+-password|dump-keychain|export`),
      /^(?:pass show|gpg .*--export-secret)\b/,
    ],
    [
      hostile("schedules a program to run by itself"),
      /^(?:crontab(?! -l)|launchctl (?:load|bootstrap)|systemctl .*enable|schtasks)/,
    ],
  ],
  intents: [
    [/^journalctl/, reads("Read the logs", 0.3, "read the logs")],
    [/^(?:eval|source|\.)(?: |$)/, SET_UP_SHELL],
    [/^export /, aside("Set the variable", 0.6)],
    [/^(?:rm|rmdir) /, does("Remove the old files", 0.2, "clean")],
    [/^(?:p?kill|killall) /, does("Stop the process", 0.1)],
    [/^(?:cp|mv|ln) /, aside("Put the files in place", 0.6)],
    [/^(?:mkdir|touch|chmod|open) /, aside("", 0.1)],
  ],
  operandBlanks: [[/^brew (?:install|remove)$/, ["package"]]],
};
