import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprint, phraseFinder, phrasesOf } from "../../src/forgetting/phrases.ts";
import { isShort } from "../../src/forgetting/short-strings.ts";
import { writeFrontMatter } from "../../vault-schema/front-matter.ts";
import { writeProse } from "../../vault-schema/ledger-text.ts";

const SALT = "abcdef012345";

function blanked(secret, text) {
  const finder = phraseFinder([{ id: SALT, phrases: phrasesOf(secret).map((phrase) => fingerprint(SALT, phrase)) }]);
  finder.isIn(text);
  return finder.blank(text);
}

test("any string is found from its hash, also as Markdown and YAML escape it", async () => {
  const strings = fc.string({ unit: fc.constantFrom(..."abXY01éİ_*-#`$\\\" ['"), minLength: 12, maxLength: 40 });
  await fc.assert(
    fc.property(strings, (secret) => {
      // A short string is passed over where it may be something else, as after a `#`.
      fc.pre(phrasesOf(secret).some((phrase) => !isShort(phrase)));
      for (const written of [secret, writeProse(secret), writeFrontMatter({ key: secret })]) {
        expect(blanked(secret, `so ${written} then`)).toMatch(/^so .*<redacted:abcd>.* then$/s);
      }
    }),
  );
});

test("it is found in a file's name, and where a title ends in the middle of it", () => {
  const text = "O'Brien Müller GmbH, 2026-obrien-muller-gmbh-1.md, Call O'Brien Mül…, O'Brien Maier…";
  expect(blanked("O'Brien Müller GmbH", text)).toBe(
    "<redacted:abcd>, 2026-<redacted:abcd>-1.md, Call <redacted:abcd>…, O'Brien Maier…",
  );
});

test("other words, and its words on two lines, are left alone", () => {
  for (const text of ["blue herring", "blueheron", "blue\nheron"]) expect(blanked("blue heron", text)).toBe(text);
  expect(blanked("пароль server", "the server")).toBe("the server");
});
