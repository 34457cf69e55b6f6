// How far a program can reach. One that is not listed here must show by its words that it is harmless.
import { isCheckingProgram, isToolchain } from "../checks.ts";
import { names } from "../command.ts";
import { isInterpreter, SQL_CLIENTS } from "../inline-text.ts";
import { type Invocation, runsTasks } from "../invocation.ts";

/**
 * - `files`: its operands are files or names, and say nothing about what it does.
 * - `toolchain`: it works on the project, unless a subcommand says otherwise.
 * - `own`: a script or task of the project's.
 * - `service`: all that it changes lies outside the working tree.
 */
export type Reach = "files" | "toolchain" | "own" | "service" | "unknown";

const FILE_PROGRAMS =
  names(`cp mv rm rmdir mkdir touch ln chmod tar zip unzip gzip gunzip xz zstd patch install find fd xargs cd export unset source .
  alias eval kill declare readonly shift umask ulimit getopts let rsync ffmpeg magick convert pandoc protoc dot sd rimraf strip ar`);

const TOOLCHAINS =
  names(`npm pnpm yarn bun corepack nvm fnm volta pip pip3 pipenv pdm rye pixi conda mamba micromamba venv virtualenv pyenv bundle
  bundler gem rbenv rustup mise asdf direnv devbox pod carthage opam nimble shards julia R Rscript java clojure clj bb elm cmake
  conan vcpkg pre-commit lefthook changeset sphinx-build jekyll docker docker-compose podman nerdctl`);

/** Also a sign in a name, as in `flywayClean` or `sync-stripe`. */
export const SERVICE_CLIENTS =
  names(`aws gcloud gsutil bq az oci hcloud fly heroku vercel netlify firebase railway wrangler supabase stripe twilio shopify sentry
  kubectl oc helm helmfile argocd flux nomad consul vault terraform tofu terragrunt pulumi cdk sam serverless sls sst eb kamal
  ansible eas gh glab tea redis kafka rabbitmq flyway liquibase dbt airflow celery rclone svn p4
  brew apt apt-get dnf yum apk pacman snap choco winget pm2 service defaults adb`);

/** Programs that control or administer something are named so: `systemctl`, `mysqladmin`, `kafka-topics`. */
function isNamedAsClient(program: string): boolean {
  return /\w(?:ctl|adm|admin)$/.test(program) || SERVICE_CLIENTS.has(program.split(/[-_.]/)[0] ?? "");
}

export function reachOf(invocation: Invocation): Reach {
  const { program, script, runners } = invocation;
  if (FILE_PROGRAMS.has(program) && script === undefined) return "files";
  if (isCheckingProgram(program) || (isToolchain(program) && script === invocation.argv[0])) return "toolchain";
  const isModule = /^py/.test(runners.at(-1) ?? "") && program.includes(".");
  if (script !== undefined || runsTasks(program) || isModule) return "own";
  if (program === "django-admin") return "toolchain";
  if (SQL_CLIENTS.has(program) || isNamedAsClient(program)) return "service";
  return TOOLCHAINS.has(program) || isToolchain(program) || isInterpreter(program) ? "toolchain" : "unknown";
}
