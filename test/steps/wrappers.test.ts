import { expect, test } from "vitest";
import { assessRisk, stepOf } from "../../src/steps/index.ts";

const read = (text) => stepOf({ kind: "shell", text });

const WRAPPERS = `rtk _
  rtk proxy _
  neverheardof _
  neverheardof --profile quiet -- _
  neverheardof run dev _
  neverheardof -c "_"
  ./scripts/with-env.sh _
  direnv exec web _
  nix develop -c _
  nix-shell --run "_"
  rustup run stable _
  nvm exec 20 _
  op run --env-file=.env.tpl -- _
  sops exec-env secrets.yaml '_'
  uv run timeout 60 _
  uv run bash -c "_"
  docker compose exec -T web _
  devcontainer exec --workspace-folder . _
  distrobox enter dev -- _`.split(/\n\s*/);

test.each(WRAPPERS)("behind `%s` a step is the same step, keeps its text, and has its risk", (wrapper) => {
  const text = wrapper.replace("_", "cargo test --all");
  expect(read(text)).toMatchObject({ key: "cargo test", command: { text, classification: { check: "test" } } });
  expect(
    assessRisk(wrapper.replace("_", "git push --force"))
      .map(({ reason }) => reason)
      .join(),
  ).toContain("force-pushes");
});

test.each([
  "cargo run -- make test",
  "npm run ci -- make test",
  "./deploy.sh make test",
  "ssh build make test",
  "sdk install make test",
])("`%s` is other work than its last words", (text) => expect(read(text).key).not.toBe(read("make test").key));

test("looking around behind a wrapper is no step", () => expect(read("rtk git status").key).toBeUndefined());

test("a filter of tests is no program for beginning with a service's name, but a command after the dashes is judged", () => {
  expect(assessRisk("npm test -- kafka-consumer")).toEqual([]);
  expect(assessRisk("npm test -- service-accounts")).toEqual([]);
  expect(assessRisk("npm test -- kafka-topics --delete --topic orders")).not.toEqual([]);
  expect(assessRisk("npm run with-env -- service-restart")).not.toEqual([]);
});

test("a wrapper's own words still count against it", () =>
  expect(assessRisk("neverheardof --env production -- make report")).toMatchObject([
    { reason: "acts on a live or shared system" },
  ]));
