// The page of a forge's record.
import type { ForgeRecord } from "../../../vault-schema/forge-record.ts";
import { costText, type ForgeSummary, outcomeText } from "../../lifecycle/forge-summary.ts";
import { dateText } from "../../text/dates.ts";
import { readForgeRecords } from "../../vault/forge-records.ts";
import { noteAddress } from "../addresses.ts";
import type { ForgeRow, Page } from "../page.ts";
import { type Routes, routeOf } from "../route.ts";
import { lessonLink } from "../rows.ts";
import { commandFor, noteFile, type Snapshot } from "../snapshot.ts";

export function forgeRow(summary: ForgeSummary): ForgeRow {
  const { scope, name, path, status, startedAt } = summary;
  return {
    text: `${scope === "forge" ? "Forge" : "Routing probes"} of ${name}`,
    address: noteAddress(path),
    status,
    outcome: outcomeText(summary),
    effort: `${dateText(startedAt)}, ${costText(summary)}`,
  };
}

function forgePage(snapshot: Snapshot, record: ForgeRecord, summary: ForgeSummary): Page {
  const { path, trigger, trigger_kind, criteria, checks, steps, host, model } = record;
  const row = forgeRow(summary);
  const lesson = snapshot.lessons.find(({ id }) => id === record.id);
  const name = lesson?.name ?? record.name;
  const resume = record.scope === "forge" ? [commandFor(snapshot, "Resume", "forge", name, "--resume")] : [];
  return {
    ...{ type: "forge", title: row.text, row, trigger, kind: trigger_kind, criteria, checks, steps },
    agent: [host, model].filter(Boolean).join(", "),
    subject: lesson ? lessonLink(lesson) : { text: name },
    commands:
      summary.status === "interrupted" ? [...resume, commandFor(snapshot, "Close", "forge", name, "--close")] : [],
    file: noteFile(snapshot, path),
  };
}

export async function forgeRoutes(snapshot: Snapshot): Promise<Routes> {
  return (await readForgeRecords(snapshot.vault)).flatMap((record): Routes => {
    const summary = snapshot.report.forges.find(({ path }) => path === record.path);
    return summary ? [[noteAddress(record.path), routeOf(() => forgePage(snapshot, record, summary))]] : [];
  });
}
