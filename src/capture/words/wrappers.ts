// Hosts and front ends add their own text to the person's messages. This takes it out again.

/** The whole message is a machine's. */
const NOTICE =
  /^(?:<(?:task-notification|teammate-message|local-command-\w+|bash-notification|turn_aborted|subagent_notification)\b|Caveat: The messages below|Stop hook feedback|Wellworn's claim gate:|Operation stopped by hook|Unknown (?:slash command|skill): |Warmup$|\/?(?:exit|quit)$|Tool loaded\.$|Continue from where you left off\.$)/;

/** `<system_instruction>`, `<ide_opened_file>`, `<environment_context>`, `<user-prompt-submit-hook>` and their like. */
const WRAPPER =
  /<(system[-_][\w-]{1,30}|ide_\w{1,30}|[\w-]{1,30}[-_](?:context|instructions?|hook))(?: [^<>]{0,200})?>/g;

/** These enclose the message itself. */
const ENVELOPE = /<\/?(?:user_query|teammate-message)(?: [^<>]{0,400})?>/g;

/** Apps and editors put attached files, selections and comments first, each under a heading, and this one last. */
const REQUEST_HEADING = /^#{1,3} My request(?: for [\w ]{1,20})?:/m;

function afterAttachments(text: string): string {
  const heading = text.startsWith("#") ? REQUEST_HEADING.exec(text) : null;
  return heading ? text.slice(heading.index + heading[0].length).trim() : text;
}

function withoutWrappers(text: string): string {
  if (!text.includes("<")) return text;
  const unclosed = new Set<string>();
  let kept = "";
  let from = 0;
  for (const { 1: tag = "", index } of text.matchAll(WRAPPER)) {
    if (index < from || unclosed.has(tag)) continue;
    const end = text.indexOf(`</${tag}>`, index);
    if (end < 0) {
      unclosed.add(tag);
      continue;
    }
    kept += text.slice(from, index);
    from = end + tag.length + 3;
  }
  return kept + text.slice(from);
}

/** What the person typed, or what a subagent was told. Undefined for a machine's notice. */
export function typedText(text: string, isSubagent: boolean): string | undefined {
  const typed = afterAttachments(withoutWrappers(text).trim());
  if (NOTICE.test(typed) && !(isSubagent && typed.startsWith("<teammate-message"))) return undefined;
  return typed.replace(ENVELOPE, "").replace(/\r\n?/g, "\n").trim();
}
