// Asks now and then, since a browser allows six open connections to a host, and drafts are read in many tabs.

const EVERY_MS = 700;
const WHILE_DOWN_MS = 10_000;

export function followChanges(version: string): void {
  let wasMissing = false;
  async function look(): Promise<void> {
    let wait = EVERY_MS;
    try {
      if (!document.hidden && !document.querySelector("dialog[open]")) {
        const { ok, headers } = await fetch(location.pathname, { method: "HEAD", cache: "no-store" });
        const hasChanged = headers.has("ETag") && headers.get("ETag") !== version;
        // Some editors take a file away for a moment as they save it.
        if (hasChanged && (ok || wasMissing)) return location.reload();
        wasMissing = !ok;
      }
    } catch {
      wait = WHILE_DOWN_MS;
    }
    setTimeout(look, wait);
  }
  setTimeout(look, EVERY_MS);
}
