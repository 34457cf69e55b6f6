import { shownPath } from "../../agents/own-command.ts";
import type { Check, CheckedSkill } from "../../lifecycle/check/check.ts";
import { counted } from "../../text/wording.ts";
import { printTable } from "../table.ts";
import { print, type Span, styled } from "../terminal.ts";

const STATUSES: CheckedSkill["status"][] = ["ok", "stale", "invalid", "gone", "unknown"];

function rowsOf({ name, status, problems, notes }: CheckedSkill): Span[][] {
  return [
    ...problems.map(({ kind, reason }) => [styled("red", kind), styled("bold", name), reason]),
    ...notes.map((note, index) => [styled("dim", status === "unknown" && index === 0 ? status : "note"), name, note]),
  ];
}

export function printCheck({ skills, competing, contradicted }: Check): void {
  for (const { path, line, text, reason } of contradicted) {
    print(styled("red", "contradicted "), styled("bold", `${shownPath(path)}:${line}`), `  ${text}`);
    print(`  ${reason}\n`);
  }
  const rivals = competing.map(({ skills: [first, second], trigger }) => {
    const other = first?.name === second?.name ? second?.path : second?.name;
    return [styled("yellow", "competes"), first?.name ?? "", `with ${other}, for: ${trigger}`];
  });
  const rows = [...skills.flatMap(rowsOf), ...rivals];
  if (rows.length > 0) {
    printTable(["finding", "skill", "what"], rows);
    print();
  }
  const counts = STATUSES.flatMap((status) => {
    const count = skills.filter((skill) => skill.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  print(
    skills.length === 0
      ? "There are no skills to check."
      : `Checked ${counted(skills.length, "skill")}: ${counts.join(", ")}.`,
  );
}
