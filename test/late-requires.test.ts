import { expect, test } from "vitest";
import { withLateRequires } from "../scripts/late-requires.ts";

test("a chunk is required once, when it is first used, and never if it is not", () => {
  const code = `const require_a = require("./a.js");
const require_a$1 = require("./unused.js");
const require_c = require("./unused-library.js");
var import_c = require_c.require_a();
let node_b = require("node:b");
node_b = { default: node_b };
return () => [...require_a.list, new require_a.Thing().name, node_b.default.list, "node_b", "node_modules", () => import_c.x].slice(0, -1);`;
  const required = [];
  class Thing {
    name = "thing";
  }
  const use = new Function("require", withLateRequires(code))((id) => required.push(id) && { list: [id], Thing });
  expect(required).toEqual(["node:b"]);
  expect(use()).toEqual(["./a.js", "thing", ["node:b"], "node_b", "node_modules"]);
  use();
  expect(required).toEqual(["node:b", "./a.js"]);
});
