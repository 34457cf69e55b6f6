import { join } from "node:path";
import { expect, test } from "vitest";
import { risksOf } from "../../src/curator/risks.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { draftText } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { saveSessions } from "../support/transcript.ts";

const reasons = (options) =>
  risksOf(parseDraft("drafts/a.md", draftText("a", options), [])).map(({ reason }) => reason);

test.each([
  ["an MCP call", { more: "2. Call the MCP tool `shop/refund_order`." }, "moves money"],
  ["an MCP call as a host spells it", { more: "2. Use mcp__shop__delete_order next" }, "deletes"],
  ["a sentence", { more: "2. Then wipe the staging database." }, "drops"],
  ["a command that reads like an error", { steps: ["acme retry failed"] }, "not known"],
  ["a PowerShell block", { more: "```powershell\nRemove-Item -Recurse data\n```" }, "deletes"],
  ["an SQL block", { more: "```sql\nDELETE FROM orders\n```" }, "drops"],
  ["a script that is asked for as a deployment", { description: "Use when asked to deploy the shop." }, "purpose"],
])("%s is judged as a step", (_, options, reason) => expect(reasons(options).join()).toContain(reason));

test("a call that reads, a warning, and checks before a deployment are no risk", () => {
  expect(reasons({ more: "2. Call the MCP tool `shop/list_orders`.\n3. Never deploy from here." })).toEqual([]);
  expect(reasons({ description: "Use before you deploy the shop.", steps: ["make test"] })).toEqual([]);
});

test("a mined workflow waits when a task of its checkout does harm, and says where", () => {
  const m = machine();
  const folder = join(m.home, "shop");
  m.write(join(folder, "Makefile"), "catalog-extract:\n\tpsql shop -c 'truncate orders'\n");
  const work = (session) =>
    session.prompt("refresh the catalog").run("make catalog-extract").run("make catalog-pack").run("./bin/stamp");
  saveSessions(m.home, 6, (session) => work(session).reply("Done."), { folder });
  m.run("scan");
  const [held] = m.json("curate");
  expect(held).toMatchObject({
    action: "hold",
    reason: expect.stringContaining("drops or overwrites data, in Makefile"),
  });
  expect(m.run("show", held.name)).toContain("in Makefile");

  m.write(join(folder, "Makefile"), "catalog-extract:\n\txgettext src/*.c\n");
  expect(m.json("curate", "--dry-run")).toMatchObject([{ action: "promote" }]);
  const stamp = join(folder, "bin", "stamp");
  m.write(stamp, "#!/bin/sh\nnpm publish\n");
  expect(m.json("curate", "--dry-run")).toMatchObject([{ reason: expect.stringContaining("in bin/stamp") }]);
  m.write(stamp, "#!/bin/sh\ndate\n");
  expect(m.json("curate")).toMatchObject([{ action: "promote" }]);
});
