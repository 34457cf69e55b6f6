import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { readTranscript } from "../../src/capture/transcript.ts";
import { fileOf, scratch } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const code = realpathSync(scratch());
const [shop, payroll] = [`${code}/shop`, `${code}/payroll`];
for (const folder of [shop, payroll]) execFileSync("git", ["init", "-q", folder]);
mkdirSync(`${shop}/src/payroll`, { recursive: true });
symlinkSync(payroll, `${code}/link`);

const VISITS = {
  "cd in a command": (s) => s.fail("cd .. && cd payroll && ./raise.sh dana", "Error: dana"),
  "the folder of later lines": (s) => s.cd(payroll).prompt("Also dana").run("./raise.sh dana").reply("dana").cd(shop),
  "git -C": (s) => s.run("git -C ../payroll commit -m dana"),
  "a variable": (s) => s.run(`P=${payroll}; make -C $P dana`),
  "an edit": (s) => s.edit("../payroll/dana.csv"),
  "a link": (s) => s.edit("../link/dana.csv"),
  "a command that only reads": (s) => s.run("cat ../payroll/dana.csv"),
  "a tool that only reads": (s) => s.read("../payroll/dana.csv"),
  "a subagent's task": (s) => s.tool("Task", { prompt: `Raise dana in ${payroll}` }, { content: "dana" }),
  "one command of several": (s) => s.fail("make lint; ../payroll/raise.sh", "Error: no rule for dana", 2),
};

describe.each([
  ["name", { projects: ["payroll"], paths: [] }],
  ["path", { projects: [], paths: [payroll] }],
])("a project that is excluded by %s", (_, settings) => {
  const captured = (session) => JSON.stringify(readTranscript(fileOf(session.text()), exclusionFrom(settings)));
  const begun = () => transcript({ folder: shop }).prompt("Fix the cart").run("make cart").reply("Cart fixed.");

  test.each(Object.entries(VISITS))("stays out, with what was said of it, when reached by %s", (_, visit) => {
    const session = visit(begun().prompt("Give dana a raise next door")).reply(
      "★ Insight ─────\ndana\n─────\nRaised dana.",
    );
    const all = captured(
      session.prompt("How much?").reply("9 for dana.").prompt("Build the till").run("make till").reply("Till built."),
    );
    expect(all).not.toContain("dana");
    for (const kept of ["Fix the cart", "make cart", "Cart fixed.", "make till", "Till built."])
      expect(all).toContain(kept);
  });

  test("does not take a folder of the same name in another project with it", () => {
    expect(captured(begun().edit("src/payroll/form.ts").run("cd src/payroll && make form"))).toMatch(
      /form\.ts.*make form/,
    );
  });

  test("stays out of a Codex session whose command names it as its workdir", () => {
    const call = (cmd, workdir) => ({
      type: "function_call",
      name: "exec_command",
      call_id: cmd,
      arguments: JSON.stringify({ cmd, workdir }),
    });
    const lines = [
      ["session_meta", { id: "s1", cwd: shop, originator: "codex_cli_rs", cli_version: "0.100.0" }],
      ["event_msg", { type: "user_message", message: "Do both" }],
      ["response_item", call("make cart", shop)],
      ["response_item", call("./raise.sh dana", payroll)],
      [
        "response_item",
        { type: "message", role: "assistant", content: [{ type: "output_text", text: "Raised dana." }] },
      ],
    ].map(([type, payload]) => `${JSON.stringify({ timestamp: "2026-12-01T09:00:00.000Z", type, payload })}\n`);
    const all = captured({ text: () => lines.join("") });
    expect(all).toContain("make cart");
    expect(all).not.toContain("dana");
  });
});
