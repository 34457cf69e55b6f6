// The guards in the real clients. The model is scripted, so these show what it is told, and not what it would do.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scansEnded } from "../support/connected.ts";
import { CLIENTS } from "./harness/clients.ts";
import { say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

const HOSTS = Object.keys(CLIENTS);
const refusalsIn = ({ text }) => text.split("Wellworn's claim gate").length - 1;

async function guarded(host, guard) {
  const station = await workstation();
  station.addProgram("pytest", 'echo "412 passed in 3s"');
  station.run("config", `guards.${guard}`, "true");
  station.run("install", "--yes", "--host", host);
  return station;
}

async function ledgerOf(station) {
  await scansEnded(station.vault);
  expect(station.has(".git/wellworn/hooks.log") && station.read(".git/wellworn/hooks.log")).toBe(false);
  return station.git("grep", "-h", "", "--", "ledger");
}

test.each(HOSTS.filter((host) => host !== "opencode"))(
  "in %s, the gate refuses a closing message, and clears once the figure is measured",
  async (host) => {
    const station = await guarded(host, "claims");
    const steps = [shell("touch cart.py"), say("All 387 tests pass."), shell("pytest"), say("All 412 tests pass.")];
    const { requests, stdout } = await station.ask(host, "Fix the cart", steps);
    expect(requests.map((request) => refusalsIn(request) > 0)).toEqual([false, false, true, true]);
    expect(requests[2].text).toContain('"387 tests": no tool output in this session gives it');
    expect(stdout).toContain("All 412 tests pass.");
    expect(await ledgerOf(station)).not.toContain("claim gate");
  },
  120_000,
);

test.each(HOSTS)(
  "in %s, the gate refuses a commit whose test run is older than an edit, and clears after a new run",
  async (host) => {
    const station = await guarded(host, "claims");
    const commit = (count) => `git commit --allow-empty -m "Fix the cart" -m "All ${count} tests pass."`;
    const rerun = "pytest | tr 2 5";
    const steps = ["pytest", "echo pass >> cart.py", commit(412), rerun, commit(415)].map(shell);
    const { requests } = await station.ask(host, "Fix the cart and commit", steps);
    expect(requests[3].text).toContain('"412 tests": the test run that gave it is older than a later edit');
    expect(station.projectGit("log", "--format=%b")).toBe("All 415 tests pass.");
    const ledger = await ledgerOf(station);
    expect(ledger).not.toContain("claim gate");
    expect(ledger).not.toContain("**failed**");
  },
  120_000,
);

test.each(HOSTS)(
  "in %s, a prompt is told of a cold skill, and the twelfth edit asks for a candidate",
  async (host) => {
    const station = await guarded(host, "reminders");
    const fields = "name: refresh-price-catalog\ndescription: Refresh the price catalog.\nstatus: approved";
    station.write("drafts/refresh-price-catalog.md", `---\n${fields}\n---\n## Procedure\n1. Run \`shopctl export\`\n`);
    station.run("curate");
    station.run("tier", "refresh-price-catalog", "cold");
    const edits = Array.from({ length: 12 }, (_, index) => shell(`echo x > file-${index}.py`));
    const prompt = "Before the spring sale begins, please refresh the price catalog for us";
    const { requests } = await station.ask(host, prompt, [shell("pytest"), ...edits]);
    expect(requests[0].text).toContain(join(station.vault, "skills/refresh-price-catalog/SKILL.md"));
    expect(requests.findIndex(({ text }) => text.includes("Wellworn asks"))).toBe(13);
    expect(await ledgerOf(station)).not.toContain("Wellworn");
  },
  180_000,
);

test.each(HOSTS.filter((host) => host !== "opencode"))(
  "in %s, the end of a long session brings a draft that waits",
  async (host) => {
    const station = await guarded(host, "review");
    const proposal = { name: "regenerate-clients", description: "Regenerate the clients.", steps: ["Run `pytest`"] };
    const answer = JSON.stringify({ ...proposal, evidence: ["Regenerate all the API clients"] });
    station.model.respond(({ text }) => (text.includes("<record>") ? say(answer) : undefined));
    const writes = Array.from({ length: 24 }, (_, index) => `echo x >> client-${index % 8}.py`);
    await station.ask(host, "Regenerate all the API clients", [shell(writes.join("; ")), shell("pytest")]);
    await vi.waitFor(() => expect(station.subjects()).toContain("new: regenerate-clients"), {
      timeout: 90_000,
      interval: 500,
    });
    await scansEnded(station.vault);
    expect(station.json("curate")).toMatchObject([{ name: "regenerate-clients", action: "hold" }]);
    expect(station.model.requests.filter(({ text }) => text.includes("<record>")).map((sent) => sent.host)).toContain(
      host,
    );
  },
  180_000,
);
