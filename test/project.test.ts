// What the repository promises of itself.
import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { generatedFiles } from "../scripts/generated-files.ts";

const PAGES = globSync(["*.md", "docs/*.md"]);

function textOf(path) {
  return readFileSync(path, "utf8");
}

test("the schemas and the reference page are what `npm run generate` writes", async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) expect(textOf(path), path).toBe(text);
});

test("the lint refuses an import against the order, a cycle of types, a pure folder's file read and an unlisted folder", () => {
  const cwd = mkdtempSync(join(tmpdir(), "wellworn-imports-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const sources = {
    "src/redact/leaf.ts": "",
    "src/curator/leaf.ts": "",
    "src/vault/allowed.ts": 'import { b } from "../redact/leaf.ts";',
    "src/redact/lazy.ts": 'await import("../curator/leaf.ts");',
    "src/mining/against.ts": 'import { b } from "../curator/leaf.ts";',
    "src/mining/reads.ts": 'import { readFileSync } from "node:fs";',
    "src/vault/cycle-a.ts": 'import type { B } from "./cycle-b.ts";',
    "src/vault/cycle-b.ts": 'import type { A } from "./cycle-a.ts";',
    "src/new/unlisted.ts": 'import { b } from "../redact/leaf.ts";',
  };
  for (const [path, source] of Object.entries(sources)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), source);
  }
  const lint = [
    resolve("node_modules/.bin/depcruise"),
    "--config",
    resolve(".dependency-cruiser.cjs"),
    "-T",
    "json",
    "src",
  ];
  const { violations } = JSON.parse(spawnSync(process.execPath, lint, { cwd, encoding: "utf8" }).stdout).summary;
  expect(Object.fromEntries(violations.map(({ from, rule }) => [from, rule.name]))).toEqual({
    "src/redact/lazy.ts": "redact-imports-only-from-earlier-folders",
    "src/mining/against.ts": "mining-imports-only-from-earlier-folders",
    "src/mining/reads.ts": "pure-folder-reaches-outside",
    "src/vault/cycle-a.ts": "no-cycle",
    "src/new/unlisted.ts": "folder-is-not-in-the-order",
  });
});

test("every link in the manual leads to a file, and to a heading that it has", () => {
  const anchorsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) => {
    const prose = textOf(page).replace(/^(`{3,})[\s\S]*?^\1$|`[^`\n]*`/gm, "");
    return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    });
  });
  expect(broken).toEqual([]);
});

test("every source file that the manual names is there", () => {
  const outsideExamples = PAGES.map((page) => textOf(page).replace(/^(`{3,})[\s\S]*?^\1$/gm, ""));
  const named = outsideExamples.flatMap((text) => text.match(/(?<=`)(?:src|vault-schema|site)\/[\w./-]*(?=`)/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((path) => !existsSync(path))).toEqual([]);
});

test("every function that the manual names with its file is declared there", () => {
  const places = PAGES.flatMap((page) => [
    ...textOf(page).matchAll(/(?:`(\w+)` and )?`(\w+)`\s+in\s+`((?:src|vault-schema)\/[\w./-]+\.ts)`/g),
  ]);
  const missing = places.flatMap(([, first, second, path]) =>
    [first, second]
      .filter((name) => name && !new RegExp(`(?:function\\*?|const|class) ${name}\\b`).test(textOf(path)))
      .map((name) => `${name} in ${path}`),
  );
  expect(places.length).toBeGreaterThan(0);
  expect(missing).toEqual([]);
});

test("the manual has at most 16 pages and 18,000 words, as `wc -w` counts them", () => {
  const pages = globSync("docs/**/*.md");
  expect(pages.length).toBeLessThanOrEqual(16);
  expect(pages.flatMap((page) => textOf(page).match(/\S+/g)).length).toBeLessThanOrEqual(18_000);
});

test("the README lists every page of the manual", () => {
  expect(globSync("docs/*.md").filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});
