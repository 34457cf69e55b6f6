// Where a node lies in its text. Apart from the parser, which those who only read cached notes never load.
import type { RootContent } from "mdast";

export function startOf(node: RootContent): number {
  return node.position?.start.offset ?? 0;
}

export function endOf(node: RootContent): number {
  return node.position?.end.offset ?? 0;
}
