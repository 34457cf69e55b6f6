import { execFileSync, execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { AREAS } from "../../src/cli/areas.ts";
import { DEMO_TOKEN } from "../../src/demo/history.ts";
import { addDraft } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";
import { COLD } from "../support/warm-node.ts";

describe("the command line", () => {
  test("every command has help with an example and --vault", () => {
    const m = machine();
    for (const { name } of Object.values(AREAS).flat()) {
      expect(m.run(name, "--help")).toMatch(new RegExp(`--vault[\\s\\S]*Example:\\n.*wellworn ${name}`));
    }
  });

  test("with no command it shows the status, and bad usage exits 2", () => {
    const m = machine(COLD);
    expect(m.run()).toBe(m.run("status"));
    expect(m.json()).toMatchObject({ episodes: 0, drafts: 0 });
    expect(m.attempt(["scna"])).toMatchObject({ status: 2, stderr: expect.stringContaining("scan") });
    expect(m.attempt(["list", "--nope"]).status).toBe(2);
  });

  test("help lists the everyday commands, and all of them on request", () => {
    const listed = (...args) =>
      machine()
        .run(...args)
        .match(/(?<=^ {2})[a-z]+(?= {2})/gm);
    const all = Object.values(AREAS)
      .flat()
      .filter(({ hidden }) => !hidden);
    expect(listed("--help")).toHaveLength(12);
    expect(listed("help", "--all")).toEqual([...all.map(({ name }) => name), "help"]);
    expect(machine().attempt(["doctr"]).stderr).toContain("doctor?");
  });

  test("uninstall says so when nothing was installed", () => {
    expect(machine().run("uninstall")).toMatch(/^There was nothing to remove/);
  });

  test("list names a draft that cannot be read", () => {
    const m = machine();
    m.run("curate");
    addDraft(m, "tidy", { status: "aproved" });
    expect(m.attempt(["list"]).stderr).toMatch(/^Cannot be read: drafts\/tidy.md:\d+: `status`/);
  });

  test("a command that it prints works when copied, for a vault with a space and a quote in its path", () => {
    const m = machine();
    const printed = /Read your history +(.*)/.exec(m.run("--vault", "Zoë's notes"))[1];
    execSync(printed, { env: m.env });
    expect(m.has("../Zoë's notes/config.yaml")).toBe(true);
  });

  test("show puts effects and risks before the procedure, and lets no escape through", () => {
    const m = machine();
    addDraft(m, "ship", { steps: ["npm publish"], more: "\n\u001b]0;title\u0007\u001b[31mred\n" });
    const shown = m.run("show", "ship");
    expect(shown).toMatch(
      /## Effects[\s\S]*Risk: `npm publish`[\s\S]*## Procedure[\s\S]*waits for you: ready, but risky/,
    );
    expect(shown).not.toContain("\u001b");
    m.run("curate", "--pause");
    expect(m.run("show", "ship")).toMatch(/Curator .*\n +The curator is paused/);
    expect(m.attempt(["show", "shipp"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("did you mean ship?"),
    });
  });

  test("list narrows to a project, with what applies everywhere", () => {
    const m = machine();
    addDraft(m, "here");
    addDraft(m, "there", { project: "blog" });
    addDraft(m, "anywhere", { project: undefined, confidence: 60 });
    expect(m.json("list", "--project", "shop")).toMatchObject([
      { name: "here", action: "promote" },
      { name: "anywhere", action: "keep" },
    ]);
  });
});

describe("the first run", () => {
  test("with no history says so and runs the demo, which touches nothing else and keeps no secret", () => {
    const m = machine(COLD);
    const output = m.run("start");
    expect(output).toMatch(/^No agent history was found/);
    expect(output).toMatch(/promote +shop-open-pull-request /);
    expect(output).toMatch(/promote +shop-\S*prisma/);
    expect(output).toMatch(/waits for you +shop-\S*release.*risky/);
    expect(readdirSync(m.home)).toEqual([]);
    const vault = /vault of its own: (.*)/.exec(output)[1];
    const objects = execFileSync("git", ["-C", vault, "cat-file", "--batch-all-objects", "--batch"], {
      encoding: "utf8",
    });
    expect(objects).toContain("<redacted:");
    expect(objects).not.toContain(DEMO_TOKEN);
    expect(() => execFileSync("grep", ["-rq", DEMO_TOKEN, vault])).toThrow();
  });

  test("with no history prints the README's samples", () => {
    const m = machine();
    const output = m.run("start");
    const vault = /vault of its own: (.*)/.exec(output)[1];
    const printed = output + m.run("handbook", "--project", "shop", "--vault", vault);
    const samples = [...readFileSync("README.md", "utf8").matchAll(/^```(?:text|markdown)\n([\s\S]*?)^```$/gm)];
    expect(samples).toHaveLength(2);
    for (const [, sample] of samples) expect(printed).toContain(sample);
  });

  test("with history scans and curates that", () => {
    const m = machine(COLD);
    transcript().prompt("Tidy the cart").edit("src/cart.ts").reply("Done.").save(m.home);
    expect(m.run("start")).toContain("1 new entry");
    expect(m.json("status")).toMatchObject({ episodes: 1, projects: [{ name: "shop" }] });
  });
});
