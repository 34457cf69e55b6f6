import { expect, test } from "vitest";
import { CLIENTS } from "./harness/clients.ts";
import { say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

test.each(Object.keys(CLIENTS))("%s runs the scripted model's command and sends its output back", async (host) => {
  const station = await workstation();
  const { stdout, requests } = await station.ask(host, "Add them up", [
    shell("echo sum=$((40 + 2))"),
    say("It is so."),
  ]);
  expect(requests.map((request) => request.host)).toEqual([host, host]);
  expect(requests[1].text).toContain("sum=42");
  expect(stdout).toContain("It is so.");
});
