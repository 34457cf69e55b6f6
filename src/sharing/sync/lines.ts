import { isUtf8 } from "node:buffer";
import { mergeLines } from "../../text/merge-lines.ts";
import { changedSide, mapSides, type Sides } from "../../text/sides.ts";
import { fileOf, type TreeFile, textOf } from "../../vault/trees.ts";

/** For loaded files. Nothing if they conflict, are not text, or have no common version. */
export function mergeTextFiles(files: Sides<TreeFile | undefined>): TreeFile | undefined {
  const isText = (file: TreeFile | undefined): boolean =>
    !!file?.content && file.mode.startsWith("100") && isUtf8(file.content) && !file.content.includes(0);
  const text = Object.values(files).every(isText) ? mergeLines(mapSides(files, textOf)) : undefined;
  const modes = mapSides(files, (file) => file?.mode);
  return text === undefined ? undefined : fileOf(text, modes[changedSide(modes, Object.is) ?? "ours"]);
}
