// A PIN's digits also turn up by chance, in dates, versions, ids and hashes. There they are not the forgotten string.

/** Longer strings do not turn up by chance, and count inside other words too. */
export function isShort(phrase: string): boolean {
  return phrase.length < 6 || /^\d{6,8}$/.test(phrase);
}

const CONTEXT = 40;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** Whether the short string at this place is a part of something else. */
export function isPartOfOther(text: string, start: number, found: string): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(start + found.length, start + found.length + CONTEXT);
  const [head = "", tail = ""] = [/[A-Za-z\d]*$/.exec(before)?.[0], /^[A-Za-z\d]*/.exec(after)?.[0]];
  // `pin4829` and `-p4829` hold a PIN, while `14829`, `4829ms` and `e4829` do not.
  const isAfterWord = /^\d+$/.test(found) && /^[A-Za-z]+$/.test(head) && !/^[a-f]+$/i.test(head);
  if (tail !== "" || (head !== "" && !isAfterWord)) return true;
  if (/\d[.:]$|(?<![A-Za-z\d])\d\d?[/-]\d\d?[/-]$/.test(before) || /^(?:[.:]\d|[/-]\d\d(?![\da-z]))/.test(after))
    return true;
  const isTicket = /(?:#|\b[A-Z]{2,10}-|\/(?:issues|pull)\/)$/.test(before) && !/(?:pin|code|otp) ?[#-]$/i.test(before);
  const inUuid = [...(before + found + after).matchAll(UUID)].some(
    ({ index, 0: id }) => index <= before.length && before.length < index + id.length,
  );
  return isTicket || inUuid;
}
