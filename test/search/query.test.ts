import { expect, test } from "vitest";
import { describeFilters } from "../../src/search/filters.ts";
import { parseQuery } from "../../src/search/query.ts";

const FRIDAY = new Date(2027, 0, 15, 9, 30);

async function understand(text) {
  const { terms, filters } = await parseQuery(text, ["shop"], FRIDAY);
  return [terms.map(({ typed }) => typed).join(" "), describeFilters(filters)];
}

test.each([
  ["last tuesday", "on Tue 12 Jan 2027"],
  ["last friday", "on Fri 8 Jan 2027"],
  ["on Saturday", "on Sat 9 Jan 2027"],
  ["yesterday", "on Thu 14 Jan 2027"],
  ["this morning", "on Fri 15 Jan 2027"],
  ["three days ago", "on Tue 12 Jan 2027"],
  ["2026-12-30", "on Wed 30 Dec 2026"],
  ["march 3", "on Tue 3 Mar 2026"],
  ["on 3rd of May 2025", "on Sat 3 May 2025"],
  ["last week", "from Mon 4 Jan 2027 to Sun 10 Jan 2027"],
  ["this week", "from Mon 11 Jan 2027 to Sun 17 Jan 2027"],
  ["last month", "from Tue 1 Dec 2026 to Thu 31 Dec 2026"],
  ["in the last week", "from Fri 8 Jan 2027 to Fri 15 Jan 2027"],
  ["past 3 days", "from Tue 12 Jan 2027 to Fri 15 Jan 2027"],
  ["in may", "from Fri 1 May 2026 to Sun 31 May 2026"],
  ["in dec", "from Tue 1 Dec 2026 to Thu 31 Dec 2026"],
  ["in 2025", "from Wed 1 Jan 2025 to Wed 31 Dec 2025"],
  ["since march", "since Sun 1 Mar 2026"],
  ["before yesterday", "before Thu 14 Jan 2027"],
  ["after monday until yesterday", "from Tue 12 Jan 2027 to Thu 14 Jan 2027"],
  ["march", "from Sun 1 Mar 2026 to Tue 31 Mar 2026"],
  ["may", "from Fri 1 May 2026 to Sun 31 May 2026"],
  ["tuesday", "on Tue 12 Jan 2027"],
  ["last March", "from Sun 1 Mar 2026 to Tue 31 Mar 2026"],
  ["last january", "from Thu 1 Jan 2026 to Sat 31 Jan 2026"],
  ["this january", "from Fri 1 Jan 2027 to Sun 31 Jan 2027"],
  ["since last dec", "since Tue 1 Dec 2026"],
  ["from march to april", "from Sun 1 Mar 2026 to Thu 30 Apr 2026"],
  ["march-may", "from Sun 1 Mar 2026 to Sun 31 May 2026"],
  ["between november and january", "from Sun 1 Nov 2026 to Sun 31 Jan 2027"],
  ["from march to april 2025", "from Sat 1 Mar 2025 to Wed 30 Apr 2025"],
  ["from december 2024 through february", "from Sun 1 Dec 2024 to Fri 28 Feb 2025"],
  ["from march 3 to 5", "from Tue 3 Mar 2026 to Thu 5 Mar 2026"],
  ["from saturday to monday", "from Sat 9 Jan 2027 to Mon 11 Jan 2027"],
  ["from last week until yesterday", "from Mon 4 Jan 2027 to Thu 14 Jan 2027"],
  ["2026-12-30 to 2026-12-01", "from Tue 1 Dec 2026 to Wed 30 Dec 2026"],
  ["in shop", "in shop"],
  ["project:shop kind:draft", "in drafts, in shop"],
  ["in my skills", "in skills"],
  ["yesterday in the ledger in Shop", "in the ledger, in shop, on Thu 14 Jan 2027"],
])("the words %j after a search word are a filter", async (words, understood) => {
  expect(await understand(`rollback ${words}`)).toEqual(["rollback", understood]);
});

test.each([
  "build may fail",
  "-march=native",
  "mar dec",
  "2024-2025",
  "step 3 may fail",
  "black friday sale",
  "sat solver now",
  "cache expires 3 days",
  "logs/2026-12-30.txt",
  "2026-13-45",
  "port 2025",
  "shop",
])("%j is searched for as it stands", async (text) => {
  expect(await understand(text)).toEqual([text, ""]);
});

test("a month's whole name is a time wherever it stands", async () => {
  expect(await understand("march rollback")).toEqual(["rollback", "from Sun 1 Mar 2026 to Tue 31 Mar 2026"]);
  expect(await understand("march")).toEqual(["", "from Sun 1 Mar 2026 to Tue 31 Mar 2026"]);
  expect(await understand('"march"')).toEqual(["march", ""]);
});

test("words in quotes are never a filter", async () => {
  expect(await understand('"last tuesday" "in shop"')).toEqual(["last tuesday in shop", ""]);
});

test("filler words count only when they are all there is", async () => {
  expect(await understand("how did I fix the build in checkout")).toEqual(["fix build checkout", ""]);
  expect(await understand("how to")).toEqual(["how to", ""]);
});
