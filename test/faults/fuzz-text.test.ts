import * as fc from "fast-check";
import { expect, test } from "vitest";
import { skillTextOf } from "../../src/curator/changes/skill-text.ts";
import { risksOf } from "../../src/curator/risks.ts";
import { findSecrets, redact } from "../../src/redact/index.ts";
import { defaultConfig, parseSettings } from "../../vault-schema/config-file.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import { entriesOf } from "../capture/readers/sessions.ts";
import { draftText } from "../support/drafts.ts";
import { transcript } from "../support/transcript.ts";
import { PATIENT } from "./harness/effort.ts";
import { noise, runs, spliced } from "./harness/noise.ts";

const DRAFT = draftText("ship", {
  generated_at: "2026-12-01T09:00:00Z",
  requires: "[make, git]",
  more: "\n## Pitfalls\n- `no rule`: run `make init`\n\n## Evidence\n- [A run](../ledger/shop/2026-12/a.md): steps 1\n",
});
const promoted = (draft) => skillTextOf(draft, { name: "ship", by: "person", now: 0 }).skill;

test("a damaged draft is refused with its line, or can be judged, edited and promoted", PATIENT, async () => {
  const property = fc.property(spliced(DRAFT), (text) => {
    const draft = ifReadable(() => parseDraft("drafts/ship.md", text));
    if (!draft) return;
    risksOf(draft);
    const held = parseDraft(draft.path, editNote(parseNote(draft.path, text), { hold: "mine", status: "approved" }));
    expect(held).toMatchObject({ hold: "mine", status: "approved", description: draft.description });
    expect(parseSkill("skills/ship", { skill: promoted(draft) }).name).toBe("ship");
  });
  await fc.assert(property, runs(300));
});

const [EPISODE] = entriesOf(
  transcript().prompt("Ship it").fail("make", "error: no rule").edit("a.c").reply("No.").text(),
);

test.for([
  ["skill", promoted(parseDraft("drafts/ship.md", DRAFT)), (skill) => parseSkill("skills/ship", { skill })],
  ["ledger entry", writeEpisode(EPISODE), (text) => parseEpisode("entry.md", text)],
  ["config.yaml", defaultConfig().replace(/# (?=\w+: )/g, ""), parseSettings],
])("a damaged %s is read, or refused with a message", PATIENT, async ([, clean, parse]) => {
  expect(parse(clean)).toBeDefined();
  const property = fc.property(spliced(clean), (text) => {
    try {
      parse(text);
    } catch (error) {
      expect(error).toHaveProperty("exitCode", 1);
    }
  });
  await fc.assert(property, runs(300));
});

test("no noise around a secret hides it from the redactor, or unsettles its output", PATIENT, async () => {
  const secret = "q7Zk2Xv9Lm4Rt8Bw3Nc6Hy1Jd5Fg0PsA2eU7";
  const place = fc.constantFrom(
    `gh${"p"}_§`,
    "API_TOKEN=§",
    "Authorization: Bearer §",
    "https://me:§@example.com",
    "§",
  );
  const property = fc.property(noise, place, noise, (before, shape, after) => {
    const clean = redact(`${before} ${shape.replace("§", secret)} ${after}`);
    expect(clean).not.toContain(secret.slice(4, 16));
    expect([redact(clean), findSecrets(clean)]).toEqual([clean, []]);
  });
  await fc.assert(property, runs(1000));
});
