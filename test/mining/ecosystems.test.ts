// From transcript to draft, with each tool's own output, among the everyday work that surrounds a pattern.
import { beforeAll, expect, test } from "vitest";
import { machine } from "../support/machine.ts";
import { saveSessions } from "../support/transcript.ts";

const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel"];
const SIMULATOR = (model) => `xcodebuild test -scheme App -destination 'platform=iOS Simulator,name=iPhone ${model}'`;

/** Each gives a project's name, the work of four of its eight sessions, and lines that one draft has in this order. */
const CASES = [
  [
    "openapi",
    (work, name) =>
      work
        .edit(`app/api/${name}.py`)
        .run("uv run python scripts/export_openapi.py > openapi.json")
        .run("cd web && npm run generate-client"),
    [
      "after changing files under app/api/",
      "export_openapi.py > openapi.json`",
      "in `web/`: `npm run generate-client`",
    ],
  ],
  [
    "postgres",
    (work, name, day) =>
      work
        .run(
          `uv run pytest tests/integration/test_${name}.py 2>&1 | tail`,
          "E   psycopg.OperationalError: connection failed: Connection refused\n=== 3 errors in 1.2s ===",
        )
        .run("docker ps")
        .run(day === 0 ? "docker-compose up -d db" : "docker compose up -d db")
        .run("uv run pytest tests/integration"),
    ["Connection refused", "`docker compose up -d db`", "4 of 4 times"],
  ],
  [
    "rails",
    (work, name) =>
      work
        .fail(
          `bundle exec rspec spec/${name}_spec.rb`,
          `Migrations are pending. To resolve this issue, run:\n\n  bin/rails db:migrate\n\ndb/migrate/1_add_${name}.rb`,
        )
        .run("bin/rails db:migrate RAILS_ENV=test")
        .run(`bundle exec rspec spec/${name}_spec.rb`),
    ["`Migrations are pending`", "`bin/rails db:migrate RAILS_ENV=test`"],
  ],
  [
    "gradle",
    (work, _, day) =>
      work
        .fail("./gradlew build", "* What went wrong:\nUnsupported class file major version 67\n\nBUILD FAILED in 1s")
        .run(`${day === 0 ? "export JAVA_HOME=/opt/jdk17 &&" : "JAVA_HOME=/opt/jdk17"} ./gradlew build`),
    ["`Unsupported class file major version 67`", "`JAVA_HOME=/opt/jdk17 ./gradlew build`", "4 of 4 times"],
  ],
  [
    "maven",
    (work, _, day) =>
      work
        .run(`mvn versions:set -DnewVersion=1.${day}.0`)
        .run(`mvn clean verify && git commit -am "Release 1.${day}.0" && git tag v1.${day}.0`)
        .run(`mvn deploy -P release && git push origin main v1.${day}.0`)
        .run(`mvn versions:set -DnewVersion=1.${day}.1-SNAPSHOT`),
    ["=<version>`", "`git tag v<version>`", "`mvn deploy -P release`", "=<next-version>-SNAPSHOT`", "Seen 4 times"],
  ],
  [
    "dotnet",
    (work, _, day) =>
      work
        .fail(`dotnet ${day < 4 ? "build" : "test"}`, "MSBUILD : error MSB1011: Specify which solution file to use.")
        .run(`dotnet ${day < 4 ? "build" : "test"} Shop.sln`),
    ["when a `dotnet` command fails with `MSB1011", "Run it with `Shop.sln`"],
  ],
  [
    "laravel",
    (work) =>
      work
        .fail("php artisan test", "Illuminate\\Database\\QueryException\n\n  SQLSTATE[HY000] [2002] Connection refused")
        .run("./vendor/bin/sail artisan test"),
    ["Connection refused", "`./vendor/bin/sail artisan test`"],
  ],
  [
    "xcode",
    (work) =>
      work
        .fail(SIMULATOR(15), "xcodebuild: error: Unable to find a device matching the provided destination specifier")
        .run("xcrun simctl list devices available")
        .run(SIMULATOR(16)),
    ["Unable to find a device", `\`${SIMULATOR(16)}\``],
  ],
  [
    "terraform",
    (work) =>
      work
        .fail("terraform plan", "╷\n│ Error: No valid credential sources found\n│ \n│   with provider.aws\n╵")
        .run("AWS_PROFILE=shop terraform plan"),
    ["`No valid credential sources found`", "`AWS_PROFILE=shop terraform plan`"],
  ],
  [
    "kubernetes",
    (work, name, day) =>
      work
        .run(`docker build -t registry.example.com/${name}:4f2a9c${day} services/${name}`)
        .run(`docker push registry.example.com/${name}:4f2a9c${day}`)
        .run(`kubectl set image deployment/${name} ${name}=registry.example.com/${name}:4f2a9c${day}`)
        .run(`kubectl rollout status deployment/${name}`),
    ["deployment/<service> <service>=registry.example.com/<service>:<tag>`", "status deployment/<service>` shows"],
  ],
  [
    "ansible",
    (work) => work.run("ansible-playbook site.yml --check").prompt("go ahead").run("ansible-playbook site.yml"),
    ["`ansible-playbook site.yml --check`", "`ansible-playbook site.yml`"],
  ],
  [
    "cmake",
    (work) =>
      work
        .run("cmake --build build && ctest --test-dir build")
        .prompt("look for leaks")
        .run("cmake -B build-asan -DENABLE_ASAN=ON && cmake --build build-asan")
        .run("ASAN_OPTIONS=detect_leaks=1 ctest --test-dir build-asan"),
    ["`cmake -B build-asan -DENABLE_ASAN=ON`", "`cmake --build build-asan`", "ctest --test-dir build-asan`"],
  ],
  [
    "worktree",
    (work, name) =>
      work
        .run(`git worktree add ../shop-${name} -b feat/${name}`)
        .run(`cp local.json ../shop-${name}/local.json`)
        .run(`cd ../shop-${name} && mix deps.get`),
    ["`cp local.json <worktree>/local.json`", "in `<worktree>/`: `mix deps.get`"],
  ],
];

let drafts = [];

beforeAll(() => {
  const box = machine();
  for (const [project, build] of CASES) {
    const fill = (session, day) => {
      const name = NAMES[day];
      session.prompt(`The ${name} total is wrong`).edit(`lib/${name}.txt`).run("git diff").reply("Fixed.");
      if (day % 2 === 0) build(session.prompt(`Next, ${name}`), name, day);
      session.prompt("commit").run(`git add -A && git commit -m "Change ${name}"`).reply("Done.");
    };
    saveSessions(box.home, NAMES.length, fill, { folder: `/home/dev/${project}` });
  }
  box.run("scan");
  drafts = box.list("drafts").map((file) => ({ file, text: box.read(`drafts/${file}`) }));
}, 120_000);

test.each(CASES)("the pattern in a history of %s becomes a draft", (project, _, lines) => {
  const inOrder = new RegExp(lines.map((line) => line.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("[^]*"));
  const own = drafts.filter(({ file }) => file.startsWith(`${project}-`)).map(({ text }) => text);
  expect(own).toContainEqual(expect.stringMatching(inOrder));
});
