import { expect, test } from "vitest";
import { commandName, readCommand } from "../../src/steps/command.ts";

test.each([
  ["conda run -n lab python -m pytest -q tests", "conda run -n lab python -m pytest"],
  ["uv run --frozen pytest -x", "uv run pytest"],
  ["git --no-pager push origin main", "git push"],
])("`%s` is named `%s`", (text, name) => expect(commandName(readCommand(text))).toBe(name));
