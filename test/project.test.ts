// What the repository promises of itself.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { generatedFiles } from "../scripts/generated-files.ts";
import { importFaults } from "../scripts/layers.ts";

const PAGES = globSync(["*.md", "docs/*.md"]);

function textOf(path) {
  return readFileSync(path, "utf8");
}

test("the schemas and reference pages are what `npm run generate` writes", async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) expect(textOf(path), path).toBe(text);
});

test("an import against the direction is a fault, also a lazy one, and so is a file read by a pure folder", () => {
  expect(importFaults("src/vault/a.ts", 'import { b } from "../redact/b.ts";')).toEqual([]);
  expect(importFaults("src/vault/a.ts", 'await import("../writing/b.ts");')).toHaveLength(1);
  expect(importFaults("src/mining/a.ts", 'import { b } from "../curator/b.ts";')).toHaveLength(1);
  expect(importFaults("src/mining/a.ts", 'import { readFileSync } from "node:fs";')).toHaveLength(1);
  expect(importFaults("src/new/a.ts", "")).toHaveLength(1);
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

test("the README lists every page of the manual", () => {
  expect(globSync("docs/*.md").filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});
