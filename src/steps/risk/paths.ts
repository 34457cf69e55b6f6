import { namesOf } from "../../tools/index.ts";
import { joinFolder } from "../shell/folder.ts";
import { isScratch } from "../shell/written-files.ts";

const BUILD_FOLDERS = namesOf("buildOutput");
const BUILD_FILES =
  /\.(?:pyc|o|class|tsbuildinfo|egg-info|tmp|orig|rej|coverprofile)$|^(?:\.DS_Store|\.eslintcache|\.coverage|coverage\.\w+)$/;

/** Build output or a temporary file. */
export function isDisposable(path: string, folder?: string): boolean {
  // An unknown part could climb out of any folder, or be empty.
  if (/\.\.|[`{]|\$(?!\{?TMPDIR)/.test(path)) return false;
  const full = joinFolder(folder, path) ?? ".";
  if (isScratch(full)) return !/^(?:\/private)?\/tmp\/\*$/.test(full);
  if (/^(?:[/~]|\w+:)/.test(path) || folder === "~" || folder === "/") return false;
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const inSources = /^(?:src|lib|app|docs|scripts)$/.test(parts[0] ?? "");
  return parts.some(
    (part) => BUILD_FILES.test(part) || (BUILD_FOLDERS.has(part) && (!inSources || /^[._]|^node_/.test(part))),
  );
}

interface GuardedPath {
  pattern: RegExp;
  what: string;
  /** Reading it is a risk too. */
  secret?: true;
}

function under(source: string): RegExp {
  return new RegExp(String.raw`(?:^|[/\\=@:])(?:${source})(?:$|[/\\:])`, "i");
}

const GUARDED: GuardedPath[] = [
  {
    what: "credentials",
    secret: true,
    pattern: under(
      String.raw`\.(?:ssh|aws|gnupg|azure|netrc|pgpass|pypirc|git-credentials|vault-token)|\.kube/config|\.docker/config\.json|\.config/(?:gh|gcloud|op)|(?:~|HOME\}?)/\.npmrc|id_(?:rsa|ed25519|ecdsa)|\.?credentials\.(?:json|toml|ya?ml)|auth\.json|[\w-]+\.(?:pem|p12|pfx|keystore|jks)|master\.key|etc/shadow|\.env(?:\.(?!example|sample|template|dist|test)[\w.]+)?`,
    ),
  },
  {
    what: "a shell start-up file",
    pattern: under(
      String.raw`\.(?:bashrc|bash_profile|bash_login|profile|zshrc|zshenv|zprofile|zlogin|envrc)|\.config/fish|etc/profile(?:\.d)?|[\w.]*profile\.ps1`,
    ),
  },
  {
    what: "git hooks or settings",
    pattern: under(
      String.raw`\.git/(?:hooks|config)|\.husky|\.githooks|\.gitconfig|\.config/git|\.?lefthook\.ya?ml|\.pre-commit-config\.yaml`,
    ),
  },
  {
    what: "an agent's settings",
    // Agents lay out their hidden folders alike, so most of this holds for one that is not named.
    pattern: under(
      String.raw`\.[a-z][\w-]*/(?:agent/|copilot/)?(?:settings[\w.]*|hooks[\w.]*|mcp[\w-]*\.json|skills|commands|agents|droids|rules|extensions)|\.(?:claude|codex|gemini|cursor|opencode|codefuse|copilot|agents)/(?:config\.\w+|plugins?)|\.claude\.json|\.mcp\.json|opencode\.jsonc?|\.config/opencode|\.cursorrules|(?:~|HOME\}?)/\.[a-z]+/(?:agent/)?[\w-]+\.md`,
    ),
  },
  {
    what: "system settings",
    pattern:
      /^\/etc\/|Library\/Launch(?:Agents|Daemons)|\.config\/(?:systemd|autostart)|^[A-Za-z]:\/Windows\/|\/Start Menu\/Programs\/Startup/,
  },
];

/** What guarded thing a path is, in words. */
export function guardedAs(path: string, access: "read" | "write"): string | undefined {
  return GUARDED.find(({ pattern, secret }) => (secret || access === "write") && pattern.test(path))?.what;
}
