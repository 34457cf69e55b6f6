// Finds the commands that a script of code mode spells out. The script is parsed, and never run.
import { type AnyNode, parse } from "acorn";
import { simple as walk } from "acorn-walk";
import type { Arguments } from "./format.ts";

const SHELL_CALL = /^tools\.(exec_command|shell_command|write_stdin)$/;
const MAX_CALLS = 100;

export interface ScriptCall {
  name: string;
  /** Those that the script gives as literals or constants. */
  args: Arguments;
}

type Constants = Map<string, unknown>;

function literalOf(node: AnyNode | null | undefined, constants: Constants): unknown {
  if (node?.type === "Literal") return node.value;
  if (node?.type === "Identifier") return constants.get(node.name);
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  return undefined;
}

function argumentsIn(node: AnyNode | undefined, constants: Constants): Arguments {
  const properties = node?.type === "ObjectExpression" ? node.properties : [];
  return Object.fromEntries(
    properties
      .filter((property) => property.type === "Property")
      .map(({ key, value }) => [
        key.type === "Identifier" ? key.name : literalOf(key, constants),
        literalOf(value, constants),
      ]),
  );
}

export function findScriptCalls(script: string): ScriptCall[] {
  const constants: Constants = new Map();
  const calls: ScriptCall[] = [];
  try {
    walk(parse(script, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true }), {
      VariableDeclaration({ kind, declarations }) {
        for (const { id, init } of declarations) {
          if (kind === "const" && id.type === "Identifier") constants.set(id.name, literalOf(init, constants));
        }
      },
      CallExpression({ callee, arguments: [first] }) {
        const name = SHELL_CALL.exec(script.slice(callee.start, callee.end))?.[1];
        if (name) calls.push({ name, args: argumentsIn(first, constants) });
      },
    });
  } catch {
    // A script that does not parse has run nothing.
    return [];
  }
  return calls.slice(0, MAX_CALLS);
}
