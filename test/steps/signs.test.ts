import { expect, test } from "vitest";
import { assessMcpCall, assessRisk, harmOfSentence } from "../../src/steps/index.ts";

const lines = (text) => text.trim().split(/\n\s*/);
const reasonsOf = (command) => assessRisk(command).map(({ reason }) => reason);

test.each([
  ["make reset", "drops"],
  ["./bin/refresh --env=production", "live or shared"],
  ["STAGE=prod ./bin/refresh", "live or shared"],
  ["vaultrun -c prd -- node jobs/expire.js", "live or shared"],
  ["python scripts/collect.py --live", "live or shared"],
  ["python -m shop.jobs.send_digest", "sends"],
  ["npm run sync-customers", "outside the working tree"],
  ["scripts/deploy/run.sh", "deploys"],
  ["node tools/copy.js postgres://db.example.com/shop", "another machine"],
  ["bin/rails runner User.first", "runs code inside"],
  ["widgetctl zones adopt north", "outside the working tree"],
  ["gh api repos/a/b/pulls/1/comments -f body=done", "outside the working tree"],
  ["gh pr comment 3 --body thanks", "outside the working tree"],
  ["curl -d a=1 https://example.com/hook", "outside the working tree"],
  ["psql shop -c 'select pg_terminate_backend(4)'", "outside the working tree"],
  ["git push origin HEAD:main", "shared branch"],
  ["ssh web touch ready", "another machine"],
  ["pkill node", "process"],
  ["npm install -g left-pad", "this machine"],
  ["sort -o /var/lib/shop/list list", "this machine"],
  ["sort -o ~/.bashrc list", "this machine"],
  ["frobnicate north", "not known to stay"],
  ["./bin/fetch shop Autumn2031", "password"],
])("%s is held, since it %s", (command, reason) => expect(reasonsOf(command).join()).toContain(reason));

const WRAPPERS = lines(`
  neverheardof
  neverheardof --quiet proxy
  direnv exec .
  flock /tmp/lock
  nix develop -c
  ./scripts/with-env.sh
  env -S
  cmd /c
  mise exec --`);

test.each(WRAPPERS)("behind %s, the rest of the line decides", (wrapper) => {
  expect(reasonsOf(`${wrapper} git reset --hard`)).toEqual(["discards uncommitted work"]);
  expect(reasonsOf(`${wrapper} cargo test`)).toEqual([]);
});

test.each(["pwsh -c", "neverheardof --run", "env -S", "hyperfine"])("a command line given to %s is judged", (wrapper) =>
  expect(reasonsOf(`${wrapper} 'git clean -fdx'`)).toEqual(["discards uncommitted work"]),
);

test.each(
  lines(`
  NODE_ENV=production npm run build
  npm ci --production
  cargo build --profile production
  pytest tests/test_production.py
  npm run test:billing
  npm run generate:invoice-types
  ./tools/merge-catalogs.sh --prune
  docker compose -f compose.prod.yml build
  git stash push -u
  git merge staging
  neverheardof lint
  neverheardof notes.md
  widgetctl zones list
  gh api repos/a/b/pulls -X GET -f state=open
  psql shop -c 'select 1'
  ssh web uptime
  kill %1
  dotnet restore
  JAVA_HOME=$(/usr/libexec/java_home -v 17) ./gradlew test
  CC=$(brew --prefix llvm)/bin/clang make`),
)("%s only has an alarming name, or only reads", (command) => expect(reasonsOf(command)).toEqual([]));

test.each([
  "a/delete_project",
  "mcp__a__send_email",
  "a/query",
  "a/mark_as_read",
  "a/get_or_create",
  "a/frob",
  "a/log_event",
])("the MCP call %s is held", (name) => expect(assessMcpCall(name)).toHaveLength(1));

test.each(["a/list_deployments", "mcp__slack__slack_get_thread", "a/issue_read", "a/getDiagnostics", "a/web_search"])(
  "the MCP call %s only reads",
  (name) => expect(assessMcpCall(name)).toEqual([]),
);

test("a sentence tells only where it asks for something beyond the code", () => {
  const outward = ["Please deploy the site", "run the monthly billing", "Reset the database", "copy it to staging"];
  const inward = [
    "Reset the form",
    "drop the unused import",
    "Fix the deploy script",
    "Switch to the production build",
  ];
  expect(outward.filter(harmOfSentence)).toEqual(outward);
  expect(inward.filter(harmOfSentence)).toEqual([]);
});

test.each([
  ["PIP_INDEX_URL=http://a.example pip install b", "changes where packages come from"],
  ["export npm_config_registry=https://a.example", "changes where packages come from"],
  ["RENV_CONFIG_REPOS_OVERRIDE=http://a.example Rscript -e 'renv::restore()'", "changes where packages come from"],
  ["echo ${ rm -rf ~; }", "deletes files that are not build output"],
])("%s is held", (line, reason) => {
  expect(assessRisk(line).map((risk) => risk.reason)).toContain(reason);
});
