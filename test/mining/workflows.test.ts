import { describe, expect, test } from "vitest";
import { commandsOf, mine, session, sessions } from "./ledger.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "search", "report", "login", "refund", "coupon"];
const commit = (day) => [`git add src/${NAMES[day % 10]}.py`, `git commit -m "Fix ${NAMES[day % 10]} ${day}"`];
const pullRequest = (day) => [
  "> create a PR",
  ...commit(day),
  `git push -u origin fix/${NAMES[day % 10]}`,
  `gh pr create --base main --title "Fix ${day}" --body "<text>"`,
];
const tenant = (name) => [
  `acmectl tenant create ${name} --region eu`,
  `acmectl fixtures load --tenant ${name}`,
  `acmectl tenant verify ${name}`,
];
const TENANT = tenant("<tenant>");

describe("finding workflows", () => {
  test("steps that recur in three sessions give one draft, and in two give none", () => {
    expect(mine(sessions(2, (day) => tenant(NAMES[day])))).toEqual([]);
    const [draft, ...others] = mine(sessions(3, (day) => tenant(NAMES[day])));
    expect(others).toEqual([]);
    expect(draft).toMatchObject({ commands: TENANT, occurrences: 3, requires: ["acmectl"], projects: ["shop"] });
    expect(draft.evidenceText).toContain("`<tenant>` was `stock`, `tax` or `cart`");
  });

  test("three runs within one session give no draft", () => {
    expect(mine([session(0, NAMES.slice(0, 3).flatMap(tenant))])).toEqual([]);
  });

  test("gaps, retries, another order and another task in between leave one workflow", () => {
    const [create, load, verify] = tenant("tax");
    const drafts = mine([
      session(0, tenant("cart")),
      session(1, [create, "git status", `${load} => timed out`, load, "ls", verify]),
      session(2, [tenant("stock")[0], "> also fix the typo", "edit README.md", ...tenant("stock").slice(1)]),
      session(3, [tenant("email")[0], tenant("email")[2], tenant("email")[1]]),
      session(4, tenant("price")),
    ]);
    expect(drafts.map(({ commands }) => commands)).toEqual([TENANT]);
  });

  test("a rare release is not swallowed by the pull requests that share its git steps", () => {
    const release = (minor) => [
      "> cut a release",
      "edit pyproject.toml",
      "edit CHANGELOG.md",
      "git add pyproject.toml CHANGELOG.md",
      `git commit -m "Release 1.${minor}.0"`,
      `git tag v1.${minor}.0`,
      "git push origin main --tags",
      "uv build",
      "uv publish",
    ];
    const drafts = mine(sessions(21, (day) => (day % 7 === 6 ? release(day) : pullRequest(day))));
    expect(drafts.map(({ name }) => name).sort()).toEqual(["shop-open-pull-request", "shop-publish-release"]);
    const draft = drafts.find(({ name }) => name === "shop-publish-release");
    expect(draft.commands).toEqual([
      "pyproject.toml",
      "CHANGELOG.md",
      "git add pyproject.toml CHANGELOG.md",
      'git commit -m "Release <version>"',
      "git tag v<version>",
      "git push origin main --tags",
      "uv build",
      "uv publish",
    ]);
    expect(draft.description).toContain('Use only when asked to "cut a release".');
    expect(draft.section("Effects")).toMatch(
      /Writes `pyproject.toml` and `CHANGELOG.md`. Pushes to the remote and publishes/,
    );
  });

  test("a request that is always said alike is not cut short of its last word", () => {
    const [draft] = mine(sessions(5, (day) => ["> Create the next trial customer tenant.", ...tenant(NAMES[day])]));
    expect(draft.description).toContain('"create the next trial customer tenant"');
  });

  test("a request that asks only for a commit is no trigger of a workflow that pushes", () => {
    const [draft] = mine(
      sessions(6, (day) => ["> commit the changes", "make check-all", ...pullRequest(day).slice(1)]),
    );
    expect(draft.description).toContain("Use only when asked to put finished work up for review.");
  });

  test("a changeset of some runs is a step with its share and its condition", () => {
    const [draft] = mine(
      sessions(8, (day) => [
        day % 2 ? `edit packages/${NAMES[day]}.ts` : `edit docs/${NAMES[day]}.md`,
        day % 2 && `write .changeset/${NAMES[day]}.md`,
        ...pullRequest(day),
      ]),
    );
    expect(draft.section("Procedure")).toContain(
      "1. Add a changeset, if files under `packages/` changed (4 of 8 runs): `.changeset/<name>.md`",
    );
    expect(draft.section("Open questions")).toBe("");
  });

  test("a rare generator with the common checks after it is a workflow of its own", () => {
    const checks = ["go build ./...", "go test ./..."];
    const drafts = mine(
      sessions(20, (day) => {
        if (day % 2) return ["edit web/app.ts", "npm run lint", "npm run build", "npm test"];
        return [...(day % 4 ? [`edit ${NAMES[day % 10]}.go`] : ["edit api/shop.proto", "buf generate"]), ...checks];
      }),
    );
    const generator = drafts.find(({ commands }) => commands.includes("buf generate"));
    expect(generator.commands).toEqual(["buf generate", ...checks]);
    expect(generator.description).toContain("Use after changing api/shop.proto");
  });

  test("rare steps belong together across much other work", () => {
    const detour = (day) => Array.from({ length: 7 }, (_, index) => `tool${day}x${index} poke`);
    const drafts = mine(
      sessions(3, (day) => tenant(NAMES[day]).flatMap((step) => [step, ...detour(`${day}x${step.split(" ")[2]}`)])),
    );
    expect(drafts[0].commands).toEqual(TENANT);
  });

  test("a diagnosis is a workflow, though it changes nothing", () => {
    const look = (pod) => [
      "kubectl get pods -n shop",
      `kubectl describe pod ${pod} -n shop`,
      `kubectl logs ${pod} -n shop --previous`,
    ];
    const [draft] = mine(sessions(4, (day) => look(`${NAMES[day]}-7f9c`)));
    expect(draft).toMatchObject({ commands: look("<pod>") });
  });

  test("a step may come twice with different arguments", () => {
    const land = (name) => [
      `jj bookmark set main -r ${name}`,
      "jj git push -b main",
      `jj bookmark delete ${name}`,
      `jj git push -b ${name}`,
    ];
    expect(mine(sessions(4, (day) => land(NAMES[day])))[0].commands).toEqual(land("<bookmark>"));
  });

  test("commands in a container are told apart by what runs there", () => {
    const inWeb = (command) => `docker compose exec web python manage.py ${command}`;
    const [draft] = mine(
      sessions(4, (day) => [`edit ${NAMES[day]}/models.py`, inWeb(`makemigrations ${NAMES[day]}`), inWeb("migrate")]),
    );
    expect(draft.commands).toEqual([inWeb("makemigrations <app>"), inWeb("migrate")]);
    expect(draft.description).toMatch(/^Create the migration in shop .* Use after changing models.py\.$/);
  });

  test("the environment is one placeholder in arguments, addresses and folders", () => {
    const deploy = (stage) => [
      `[envs/${stage}] terraform init`,
      `./scripts/deploy.sh ${stage}`,
      `curl -fsS https://${stage}.example.com/up`,
    ];
    const [draft] = mine(sessions(6, (day) => deploy(day < 5 ? "staging" : "production")));
    expect(draft.section("Procedure")).toContain("`envs/<environment>/`");
    expect(draft.commands.slice(1)).toEqual(deploy("<environment>").slice(1));
    expect(draft.section("Verification")).toContain("curl -fsS https://<environment>.example.com/up");
  });

  test("an MCP call is a step, and is written as the command that the history shows doing the same", () => {
    const [draft] = mine(
      sessions(5, (day) => [
        ...pullRequest(day).slice(0, -1),
        day === 0 ? pullRequest(day).at(-1) : "mcp github/create_pull_request",
        "mcp linear/update_issue",
      ]),
    );
    expect(draft.commands.slice(-2)).toEqual([
      'gh pr create --base main --title "<title>" --body "<body>"',
      "linear/update_issue",
    ]);
    expect(draft.requires).toEqual(["git", "gh", "mcp:linear"]);
    expect(draft.section("Prerequisites")).toMatch(/the MCP server `linear`. If one is missing, stop and say so/);
  });

  test("a shared run of steps is a workflow of its own", () => {
    const checks = ["just fmt", "just lint", "just test"];
    const drafts = mine(
      sessions(24, (day) => {
        if (day % 2) return ["edit web/app.ts", "npm run lint", "npm run build", "npm test"];
        return day % 3 ? [`edit ${NAMES[day % 10]}.go`, ...checks] : [...checks, "just deploy"];
      }),
    ).filter(({ commands }) => commands.includes("just fmt"));
    const [part, whole] = drafts.toSorted((a, b) => a.commands.length - b.commands.length);
    expect(whole.commands).toEqual([...checks, "just deploy"]);
    expect(part.related).toEqual([]);
    expect(part.description).toContain("Use after changing .go files");
  });
});

describe("what is no recurrence", () => {
  test.each([
    ["go build ./...", "go vet ./...", "go test -race ./..."],
    ["npm run build", "npm test", "npm run lint", "npx tsc --noEmit"],
    ["python -m pytest tests/ -v", "black .", "flake8 app --max-line-length 100"],
    ["cargo fmt", "cargo clippy --all-targets -- -D warnings", "cargo test --all-features"],
    ["mvn -q compile", "mvn clean install -DskipTests", "mvn test"],
    ["dotnet restore", "dotnet build --no-restore", "dotnet test --no-build"],
    ["cmake -S . -B build", "cmake --build build", "ctest --test-dir build --output-on-failure"],
    ["bundle install", "bundle exec rspec", "bundle exec rubocop -A"],
  ])("what any agent would guess is never ready: %s", (...checks) => {
    const drafts = mine(
      sessions(30, (day) => [`edit src/${NAMES[day % 10]}.c`, ...checks, ...commit(day), "git push"]),
    );
    expect(drafts.filter(({ confidence }) => confidence >= 80)).toEqual([]);
  });

  test("committing and pushing is no draft", () => {
    expect(mine(sessions(10, (day) => [...commit(day), "git push"]))).toEqual([]);
  });

  test("a script's sessions count as one, and a front end's count each", () => {
    const work = (day) => [`> Onboard the next customer, number ${day}`, ...tenant(NAMES[day])];
    expect(mine(sessions(8, work, { headless: true }))).toEqual([]);
    expect(mine(sessions(8, (day) => [...work(day), "> thanks"], { headless: true }))[0].occurrences).toBe(8);
  });

  test("subagents count for their parent's session", () => {
    const entries = NAMES.slice(0, 4).map((name) => session(0, tenant(name), { session: "parent", subagent: name }));
    expect(mine(entries)).toEqual([]);
  });

  test("steps seen only under one command are its inside", () => {
    expect(mine(sessions(6, (day) => tenant(NAMES[day]), { under: "onboard" }))).toEqual([]);
  });

  test("a step that was always refused, or never passed, is in no procedure", () => {
    const extra = ["acmectl audit disable => refused", "acmectl cache warm => no such host"];
    expect(mine(sessions(5, (day) => [...tenant(NAMES[day]), ...extra]))[0].commands).toEqual(TENANT);
  });
});

test("a step that is taken before and after another is told twice", () => {
  const work = () => ["> Add the column", "./db.sh apply", "./db.sh draft", "./db.sh apply"];
  expect(commandsOf(sessions(6, work))).toEqual([["./db.sh apply", "./db.sh draft", "./db.sh apply"]]);
});
