import { expect, test } from "vitest";
import { decided, shop } from "./shop.ts";

function scripts(...names) {
  return { "package.json": { scripts: Object.fromEntries(names.map((name) => [name, "true"])) } };
}

test("a mined skill earns trust, follows drift, goes stale and cold, and comes back, from transcripts alone", () => {
  const pc = shop();
  pc.files({ ...scripts("schema:generate", "schema:verify"), "scripts/sync-clients.sh": "" });
  const refresh = (session, verify = "schema:verify") =>
    session.run("npm run schema:generate").run(`npm run ${verify}`).run("./scripts/sync-clients.sh --all");
  pc.work(8, (session) => refresh(session.prompt("refresh the API clients")));
  const [promotion] = pc.tend();
  const name = promotion.replace("promote ", "");
  const used = (session) => session.prompt("refresh the API clients").skill(name);
  expect(pc.report(name)).toMatchObject({
    origin: "mined",
    trust: "provisional",
    promotedBy: "curator",
    uses: [],
    byHand: [],
  });

  pc.work(2, (session) => refresh(used(session)));
  expect(pc.tend()).toEqual([]);
  pc.work(1, (session) => refresh(used(session)));
  expect(pc.tend()).toEqual([`trust ${name}`]);

  pc.files(scripts("schema:generate", "schema:check"));
  pc.work(3, (session) => refresh(used(session), "schema:check"));
  pc.run("scan");
  const head = pc.git("rev-parse", "HEAD");
  expect(decided(pc.json("curate", "--dry-run"))).toEqual([`propose ${name}-update`]);
  expect(pc.git("rev-parse", "HEAD")).toBe(head);
  expect(pc.tend()).toEqual([`propose ${name}-update`]);
  expect(pc.run("show", `${name}-update`)).toMatch(/^- .*schema:verify[\s\S]*^\+ .*schema:check/m);
  pc.run("promote", `${name}-update`);
  expect(pc.read(`skills/${name}/SKILL.md`)).toContain("`npm run schema:check`");
  expect(pc.read(`skills/${name}/SKILL.md`)).not.toMatch(/schema:verify|ledger\/|run\.sh/);
  expect(pc.report(name)).toMatchObject({ trust: "provisional", verdicts: { worked: 3, unknown: 3 } });
  expect(pc.json("check").skills).toMatchObject([{ name, status: "ok" }]);

  pc.files(scripts("schema:check"));
  const stale = pc.attempt(["check"]);
  expect([stale.status, stale.stdout]).toEqual([2, expect.stringContaining("`schema:generate` is gone")]);

  const other = (session, day) => session.prompt(`explain part ${day} of the cart`).edit(`src/part${day}.ts`);
  pc.wait(200);
  pc.work(30, other);
  expect(pc.tend()).toEqual([]);
  expect(pc.report(name)).toMatchObject({ idle: true, tier: "hot", unusedDays: 30, activeAfter30Days: true });
  pc.work(60, other);
  expect(pc.tend()).toEqual([`cold ${name}`]);
  expect(pc.has(`.live/${name}`)).toBe(false);
  expect(pc.json("search", "refresh clients").map(({ path }) => path)).toContain(`skills/${name}/SKILL.md`);

  pc.work(1, (session) => refresh(session.prompt("refresh the API clients"), "schema:check"));
  expect(pc.tend()).toEqual([`hot ${name}`]);
  expect(pc.has(`.live/${name}/SKILL.md`)).toBe(true);
  expect(pc.report(name)).toMatchObject({ tier: "hot", idle: false, byHand: [{ host: "claude-code" }] });
  expect(pc.tend()).toEqual([]);
}, 120_000);
