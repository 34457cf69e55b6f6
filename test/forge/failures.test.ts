import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { BLOCKED, BRIEF, CLEAN } from "../support/forge-roles.ts";
import { CLI, NODE } from "../support/machine.ts";
import { smithy } from "./smithy.ts";

const HANG = "js:setInterval(() => {}, 1000)";
const PATIENT = { timeout: 60_000, interval: 100 };

function isRunning(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

/** Starts a forge, and waits until its second red-teamer hangs. */
async function hanging(shop) {
  shop.script({ redTeamer: [BLOCKED, HANG] });
  const child = spawn(NODE, [CLI, "forge", "ship", ...BRIEF, "--yes"], { env: shop.env, cwd: shop.home });
  await vi.waitFor(() => expect(shop.calls("redTeamer")).toHaveLength(2), PATIENT);
  return child;
}

test.each([
  [
    "a verdict that is neither",
    { redTeamer: ["PURPOSE: x\nVERDICT: mostly fine"] },
    "Red-teamer, round 1: the answer cannot",
  ],
  ["two verdicts", { judge: ["CRITERION 1: met\nVERDICT: pass\nVERDICT: fail"] }, "Judge: the answer cannot"],
  ["a verdict with no criteria", { judge: ["VERDICT: pass"] }, "CRITERION 1"],
  ["a builder with no skill", { builder: ["I would rather not."] }, "it holds no skill file"],
  ["an agent that is logged out", { builder: ['js:fail("Not logged in")'] }, "claude auth login"],
])("%s closes the forge as failed, and leaves the draft", (_, answers, reason) => {
  const shop = smithy();
  const before = shop.read("drafts/ship.md");
  shop.script(answers);
  expect(shop.forge()).toMatchObject({ code: 1, status: "failed", reason: expect.stringContaining(reason) });
  expect(shop.record()).toContain("status: failed");
  expect(shop.read("drafts/ship.md")).toBe(before);
});

test("a missing agent is the recorded reason", () => {
  const shop = smithy();
  rmSync(join(shop.home, "bin", "claude"));
  expect(shop.forge()).toMatchObject({ code: 1, status: "failed", stderr: expect.stringContaining("on the PATH") });
  expect(shop.record()).toMatch(/status: failed\nreason: .*on the PATH/);
});

test("a hung role is stopped with all that it started", async () => {
  const shop = smithy();
  shop.run("config", "forge.timeout_seconds", "8");
  const pidFile = join(shop.home, "child");
  const child = 'spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"])';
  shop.script({
    builder: [`js:process.on("SIGTERM", () => {}); fs.writeFileSync(${JSON.stringify(pidFile)}, String(${child}.pid))`],
  });
  expect(shop.forge()).toMatchObject({ status: "failed", reason: expect.stringContaining("forge.timeout_seconds") });
  const [{ pid, cwd }] = shop.calls();
  await vi.waitFor(() => expect([pid, Number(shop.read(pidFile))].filter(isRunning)).toEqual([]), PATIENT);
  expect(shop.has(cwd)).toBe(false);
});

test("an interrupted forge is resumed from the call that was cut off", async () => {
  const shop = smithy();
  const child = await hanging(shop);
  expect(shop.run("statusline")).toBe("Wellworn: forging ship (red-teamer, round 2)\n");
  expect(shop.json("report").forges[0].status).toBe("running");
  for (const flag of ["--resume", "--close"]) expect(shop.outcome("ship", flag).stderr).toContain("is being forged");
  child.kill("SIGINT");
  await once(child, "close");
  expect(isRunning(shop.calls().at(-1).pid)).toBe(false);
  expect(shop.json("report").forges[0].status).toBe("interrupted");
  expect(shop.forge().stderr).toContain("--resume or --close");

  shop.script({ redTeamer: [CLEAN] });
  rmSync(join(shop.vault, ".cache"), { recursive: true });
  expect(shop.outcome("ship", "--resume")).toMatchObject({ status: "passed", calls: 14 });
  expect(shop.calls("builder")).toEqual([]);
  expect(shop.calls("judge")[0].prompt).toContain("the narwhal page exists");
  expect(shop.list("forge")).toHaveLength(1);
});

test("a forge that is killed takes its role with it, and can be closed", async () => {
  const shop = smithy();
  const child = await hanging(shop);
  child.kill("SIGKILL");
  await once(child, "close");
  const { pid } = shop.calls().at(-1);
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENT);
  expect(shop.run("statusline")).toBe("");
  expect(shop.outcome("ship", "--close")).toMatchObject({ code: 0, status: "closed" });
  expect(shop.outcome("ship", "--resume").stderr).toContain("no forge to resume");
});

test("the spending cap stops a forge, and each call is given only what is left", () => {
  const shop = smithy();
  shop.run("config", "forge.max_usd", "1");
  shop.script({ cost: 0.4 });
  expect(shop.forge()).toMatchObject({ code: 1, status: "interrupted", calls: 3 });
  const budgets = shop.calls().map(({ args }) => Number(args.find((arg) => arg.includes("budget")).split("=")[1]));
  expect(budgets.map((budget) => budget.toFixed(2))).toEqual(["1.00", "0.60", "0.20"]);
  shop.run("config", "forge.max_usd", "10");
  expect(shop.outcome("ship", "--resume")).toMatchObject({ status: "passed", calls: 11 });
});

test("a garbled answer is kept, and resuming asks that role again", () => {
  const shop = smithy();
  shop.script({ judge: ["Looks good to me!"] });
  shop.forge();
  shop.script();
  expect(shop.outcome("ship", "--resume").status).toBe("passed");
  expect(shop.calls()).toHaveLength(1);
  expect(shop.record()).toContain("Looks good to me!");
});

test("an edit made while the forge runs is not overwritten", () => {
  const shop = smithy();
  const path = JSON.stringify(join(shop.vault, "drafts/ship.md"));
  shop.script({ trial: [`js:fs.appendFileSync(${path}, "\\nMind the gap.\\n"); paid("Done.")`] });
  expect(shop.forge()).toMatchObject({ status: "failed", reason: expect.stringContaining("has changed") });
  expect(shop.read("drafts/ship.md")).toMatch(/Do ship[\s\S]*Mind the gap/);
});

test("a draft that is promoted while the forge runs gets the result as a revision", () => {
  const shop = smithy();
  const promote = `require("node:child_process").execFileSync(process.execPath, [${JSON.stringify(CLI)}, "promote", "ship"])`;
  shop.script({ trial: [`js:${promote}; paid("Done.")`] });
  const { status, waiting } = shop.forge();
  expect(status).toBe("passed");
  expect(shop.read(`drafts/${waiting}.md`)).toContain("revises: ship");
});
