import { expect, test } from "vitest";
import { stepOf } from "../../src/steps/index.ts";
import { intentOf } from "../../src/steps/purpose.ts";

const step = (text) => stepOf({ kind: "shell", text });

test("an ecosystem's one file gives its steps their keys, labels and risks", () => {
  const tests = step("opam exec --switch 5.2 -- dune runtest");
  expect([tests.key, intentOf(tests).label, tests.risks()]).toEqual(["dune test", "Run the tests", []]);
  expect(step("opam switch list").key).toBeUndefined();
  expect(["dune promote", "rm -rf _opam"].flatMap((text) => step(text).risks())).toEqual([]);
  expect(step("dune-release publish").effects().sends).toEqual(["publishes a release or package"]);
});
