// What a unit measures, and how a tool's number becomes a message's figure.

export interface Unit {
  kind: "share" | "time" | "size" | "count";
  /** In its kind's smallest unit. A kilobyte has two. */
  sizes: number[];
  /** What a number that a tool printed may have been divided by, if it names no unit. */
  scales: number[];
}

const [KB, MB, GB] = [2 ** 10, 2 ** 20, 2 ** 30];
const UNITS: [name: RegExp, unit: Unit][] = [
  [/^%$|^percent/, { kind: "share", sizes: [1], scales: [1, 0.01] }],
  [/^ns$|^nanos/, { kind: "time", sizes: [1], scales: [1, 1e-3] }],
  [/^[µμu]s$|^microsec/, { kind: "time", sizes: [1e3], scales: [1, 1e-3, 1e3] }],
  [/^ms$|^millis/, { kind: "time", sizes: [1e6], scales: [1, 1e-3, 1e3, 1e6] }],
  [/^s$|^sec(?:s|onds?)?$/, { kind: "time", sizes: [1e9], scales: [1, 1e3] }],
  [/^b$|^bytes?$/, { kind: "size", sizes: [1], scales: [1] }],
  [/^ki?b$/, { kind: "size", sizes: [1e3, KB], scales: [1, 1e3, KB] }],
  [/^mi?b$/, { kind: "size", sizes: [1e6, MB], scales: [1, 1e6, MB, 1e3, KB] }],
  [/^gi?b$/, { kind: "size", sizes: [1e9, GB], scales: [1, 1e9, GB, 1e3, KB] }],
  [/^k$/, { kind: "count", sizes: [1e3], scales: [1, 1e3] }],
  [/^m$|^million/, { kind: "count", sizes: [1e6], scales: [1, 1e6] }],
];

export function unitNamed(word: string): Unit | undefined {
  return UNITS.find(([name]) => name.test(word))?.[1];
}

/** The word or sign that follows a number, in lower case. */
export function wordAtStart(after: string): string {
  return /^[* -]{0,3}(%|[a-zµμ×]+)/i.exec(after)?.[1]?.toLowerCase() ?? "";
}

/** Whether dividing by `scale` turns the one unit into the other. */
export function converts(from: Unit, to: Unit, scale: number): boolean {
  return from.kind === to.kind && to.sizes.some((size) => from.sizes.some((other) => size / other === scale));
}
