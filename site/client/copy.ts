import { element } from "./dom.ts";

const SHOWN_MS = 1500;

/** A page that did not come from localhost or over HTTPS has no clipboard; there the text is selected instead. */
async function copy(code: Element): Promise<string> {
  try {
    await navigator.clipboard.writeText(code.textContent);
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    return "Selected";
  }
}

export function addCopyButtons(): void {
  const status = element("p", { role: "status", class: "unseen" });
  document.querySelector("main")?.append(status);
  for (const block of document.querySelectorAll<HTMLElement>(".code, .steps > .shell")) {
    const code = block.querySelector("code");
    if (!code) continue;
    const what = block.dataset.label ?? code.textContent.slice(0, 40);
    const button = element("button", { type: "button", class: "copy", title: "Copy", "aria-label": `Copy: ${what}` });
    button.addEventListener("click", async () => {
      status.textContent = await copy(code);
      button.dataset.done = status.textContent;
      setTimeout(() => {
        delete button.dataset.done;
        status.textContent = "";
      }, SHOWN_MS);
    });
    block.append(button);
  }
}
