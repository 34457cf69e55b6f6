import { expect, test } from "vitest";
import { indexNote } from "../../src/search/note.ts";
import { parseQuery } from "../../src/search/query.ts";
import { search } from "../../src/search/search.ts";

/** Each note is `[title, text, more]`, and a day older than the one before. */
async function find(query, ...given) {
  const notes = given.map(([title, text = "", more], index) => {
    const at = new Date(Date.UTC(2026, 11, 30 - index)).toISOString();
    return { path: title, kind: "ledger", projects: ["shop"], at, title, text, ...more };
  });
  const corpus = { notes: notes.map(indexNote), read: (path) => notes.find((note) => note.path === path) };
  const results = await search(corpus, await parseQuery(query, []), 20);
  return { ...results, titles: results.hits.map(({ title }) => title) };
}

test.each([
  ["--force-with-lease", "git push --force-with-lease origin", "force it, with a lease"],
  ["db:migrate", "bin/rails db:migrate", "migrate the db"],
  ["cart/tot", "src/cart/total.ts", "src/total/cart.ts"],
  ["cafe", "Le Café est fermé", "caffeine"],
  ["FERMÉ", "porte ferme", "fern"],
  ["strasse", "Die Straße", "stress"],
  ["数据库", "修复数据库迁移", "数学根据仓库"],
  ["データ", "ﾃﾞｰﾀベースを直す", "テーマ"],
  ["pool", "the connection pool", "a pol"],
  ["migrations", "one migration", "migraine"],
  ["ledger", "call readLedger()", "a ledge"],
  ['"cart total"', "the cart total", "the total of the cart"],
])("%j finds %j and not %j", async (query, wanted, unwanted) => {
  const { titles, hits } = await find(query, ["no", unwanted], ["yes", wanted]);
  expect(titles).toEqual(["yes"]);
  expect(hits[0].excerpt.join("")).toBe(wanted);
  expect(hits[0].excerpt[1]).not.toBe(undefined);
});

test("a title beats the opening, which beats the rest, and a whole word beats the start of one", async () => {
  const { titles } = await find(
    "port",
    ["deep", `${"word ".repeat(60)} port`],
    ["opening", "the port is taken"],
    ["Portal login"],
    ["Change the port"],
  );
  expect(titles).toEqual(["Change the port", "Portal login", "opening", "deep"]);
});

test("of equal matches a skill comes first, then the newest", async () => {
  const { titles } = await find("deploy", ["Deploy a"], ["Deploy b"], ["Deploy c", "", { kind: "skill" }]);
  expect(titles).toEqual(["Deploy c", "Deploy a", "Deploy b"]);
});

test("an old note with the word in its title beats hundreds of newer mentions", async () => {
  const mentions = Array.from({ length: 500 }, (_, index) => [`note ${index}`, "a rollback"]);
  const { titles, total } = await find("rollback", ...mentions, ["Rollback the release"]);
  expect([titles[0], total]).toEqual(["Rollback the release", 501]);
});

test("an unknown word does not empty the result, and the result says so", async () => {
  expect(await find("rollback zebra", ["Rollback"], ["Other"])).toMatchObject({
    titles: ["Rollback"],
    isPartial: true,
  });
});

test("the excerpt is cut around the match", async () => {
  const { hits } = await find("needle", ["Title", `first line\n${"hay ".repeat(100)}needles ${"hay ".repeat(100)}`]);
  expect(hits[0].excerpt).toEqual([expect.stringMatching(/^…hay /), "needles", expect.stringMatching(/…$/)]);
  expect(hits[0].excerpt.join("").length).toBeLessThan(170);
});
