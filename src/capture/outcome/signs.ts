// How programs say that they failed. Each pattern is tried on one trimmed line, and the first that fits decides.
import type { CheckKind, FailureKind } from "../../tools/ecosystem.ts";
import { anyOf, failuresOf, rowsOf } from "../../tools/index.ts";

export interface OutputLine {
  /** As printed, trimmed. */
  raw: string;
  /** Without a runner's prefix. */
  text: string;
  /** The shell has marked it as an error, whatever its words. */
  isError?: boolean;
}

export interface Sign {
  pattern: RegExp;
  /** How well the line tells what went wrong, from 1 (only that something did) to 4. */
  weight: number;
  /**
   * What it proves when the exit code is hidden. A `verdict` is a tool's own judgement of the run. An `error` may also
   * be printed by a test that passes. A `last-word` proves it only at the very end of the output. A `hint` proves
   * nothing, and is quoted only for a command known to have failed.
   */
  proof: "verdict" | "error" | "last-word" | "hint";
  /** The kinds of check that print it. */
  checks?: CheckKind[];
  /** The next line completes it. */
  continued?: boolean;
}

const known = (kind: FailureKind): RegExp => anyOf(failuresOf(kind));

/** Lines that hold words of failure and mean none. */
export const HARMLESS = anyOf([
  // Warnings, notes and advice.
  /^\W{0,3}(?:npm |yarn )?(?:[Ww]arn(?:ing)?|WARN(?:ING)?|[Hh]int|[Nn]ote|notice|help|[Ii]nfo|INFO|DEBUG|Tip)\b/,
  /^\S+:? (?:- )?(?:warning|note|\w+Warning)\b|^\w+Warning\b|^\d+:\d+ +warning |\blevel=(?:info|debug|warn)/,
  // Tests that pass or start, whatever their names say.
  /^(?:[✓✔√○↓]|\((?:pass|skip|todo)\)|ok\b|PASS\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT|NAME)|\? )/,
  /\.\.\. (?:ok|ignored)$| (?:PASSED|SKIPPED|XFAIL)\b/,
  // Source excerpts, stack frames, diffs and echoed commands.
  /^>? ?\d+ *[|│→\t]|^[|│^$+]|^at \S+.*[\d)]$|^File "|^from \S+:\d+|^(?:\/\/|\/\*|\* )|^> (?!Task|Could)/,
  // Help text and progress.
  /^-{1,2}[a-zA-Z][\w-]*[ ,=]|^(?:Compiling|Checking|Downloaded|Downloading|Running) |^(?:create|delete) mode /,
]);

export const SIGNS: Sign[] = [
  // Task runners and toolchains, summing up.
  { weight: 1, proof: "verdict", pattern: known("summary") },
  { weight: 1, proof: "verdict", checks: ["test"], pattern: known("testSummary") },
  { weight: 1, proof: "verdict", checks: ["lint", "build"], pattern: known("lintSummary") },
  // Formatters in checking mode.
  { weight: 3, proof: "verdict", checks: ["format", "lint"], pattern: known("unformatted") },
  // Compilers and linters, naming a place.
  { weight: 4, proof: "verdict", checks: ["build", "lint"], pattern: known("diagnostic") },
  { weight: 4, proof: "verdict", checks: ["build", "lint"], continued: true, pattern: /^CMake Error/ },
  { weight: 3, proof: "verdict", checks: ["test"], pattern: known("failedTest") },
  // The shell itself, and programs or servers that refuse what they were given.
  { weight: 4, proof: "error", pattern: known("refusal") },
  // Exceptions and crashes.
  { weight: 1, proof: "error", pattern: /^Traceback \(most recent call last\)|^exit status [1-9]/ },
  { weight: 4, proof: "error", continued: true, pattern: /^thread '.*panicked at .*:$/ },
  { weight: 4, proof: "hint", continued: true, pattern: /^Caused by:$|^\* What went wrong:$|^[A-Z][a-z]+ Error$/ },
  { weight: 4, proof: "error", pattern: known("exception") },
  // The common form, such as `error: …`.
  { weight: 4, proof: "error", continued: true, pattern: known("message") },
  // All that `tail -1` may leave of an error.
  {
    weight: 3,
    proof: "last-word",
    pattern: /^(?:\d+: |Caused by: )?(?:Could not|Couldn't|Unable to|Failed to|Cannot|Failure when) [a-z]/,
  },
  // Details that only mean something once the command is known to have failed.
  { weight: 3, proof: "hint", checks: ["lint"], pattern: /^[A-Z]{1,5}\d{3,4} \S|^\S+:\d+:\d+ (?:lint|assist)\// },
  {
    weight: 3,
    proof: "hint",
    checks: ["test"],
    pattern:
      /^E {2,}\S|^\w+_test\.go:\d+: .*(?:[Ee]xpected|want|should|fail|error|mismatch)|^assertion .*failed|^● .* › /,
  },
  { weight: 4, proof: "hint", pattern: /^(?:[a-z_]\w*\.){2,}[A-Z]\w+: / },
  { weight: 3, proof: "hint", pattern: /^[✖✕✗✘×❌] *\S|^nothing (?:added )?to commit|^no changes added to commit/ },
  {
    weight: 2,
    proof: "hint",
    pattern:
      /(?<![\w./-]|\b(?:0|no) )(?:errors?|fail(?:ed|ure|s)?|cannot|can't|could not|couldn't|unable to|not found|no such|denied|invalid|missing|refused|required|unknown|unexpected|timed out|does not exist|not (?:installed|running|available)|out of (?:date|sync))(?![\w/-]|\.\w|: 0)/i,
  },
];

/** What lies outside the code, and so has a remedy that works again. Such a line outranks the failures it causes. */
export const CAUSE =
  /not found|no such |cannot find|could ?n[o']t (?:find|locate|resolve|connect|read|load)|no module named|not installed|not (?:a )?(?:tty|terminal)|permission denied|refused|unauthori[sz]ed|ENOENT|EACCES|EADDRINUSE|already in use|is (?:not set|required)|\bmissing\b|environment variable|\bconnect(?:ion)?\b|timed out|out of memory|no space left/i;

/** What any program may say as it gives up. `plain` counts among its closing lines, and `inability` as the very last. */
export const COMPLAINT = {
  plain: anyOf([
    // It calls itself an error.
    /^(?:\S+ )?(?:ERROR\b|level=error)|^error [a-z]|\ban error:|^Error in |\b(?:[Ff]atal|[Rr]untime) (?:\w+ ){0,2}[Ee]rror\b|\(\w+Error\)$/,
    // It counts failures.
    /(?<![\w.:/-])[1-9]\d* (?:errors?|ERRORS?|failures?|failed)(?:$|[.,:;!]| (?:in|found|AFFECTING|IN)\b)|\b(?:FAIL|Fail(?:ed|ures)|Errors):? [1-9]\d*\b/,
    // It says how it ended.
    /^(?:Execution|Build|Compilation) (?:halted|stopped|aborted|terminated)|^Aborted\b|\b(?:exit(?:ed)?|stopped)(?: with)? (?:code|status) [1-9]\d?\b/i,
  ]),
  inability:
    /^(?!.*\b(?:warn|skip|fall(?:ing)? ?back)).*\b(?:^(?:unknown|invalid|unrecogni[sz]ed|unsupported) |(?:failed|unable) to|cannot|can't|could ?n[o']t|no such|not (?:found|installed|running)|unexpected argument|(?:(?<= )failed|(?<=: (?:\S+ ){0,2})(?:refused|denied|timeout|timed out|already in use))\.?$)/i,
};

/** How a program that stops at once gives its reason. Advice may follow. */
export const REFUSES =
  /^(?:FAILED: |(?:\S+: )?(?:[Bb]ad|[Ii]nvalid|[Uu]nknown|[Uu]nrecognized) (?:option|flag|argument|command)|No test(?:s| files) found, exiting with code [1-9])/;
/** That is the reason of a command that failed, and good news from one that passed. */
export const FINDS_NOTHING = /^(?:[x×] )?No (?:\S+ ){1,4}(?:found|matching)\b/;

/** After these words, a complaint was not the end. */
export const SAYS_DONE =
  /\b(?:succe\w+|passed|ignor(?:ed|ing)|continuing|as expected|retry\w*|0 errors|fixed|corrected)\b|^\[OK\]/i;

/** A check's own word that all went well. */
export const PASSED = anyOf(rowsOf("passes"));

/** What version control prints when one of its subcommands fails, and when it has succeeded. */
export const SUBCOMMAND_WORDS: Record<string, { fails: RegExp; succeeds?: RegExp }> = {
  add: { fails: /pathspec .* did not match any files|paths are ignored/ },
  commit: {
    fails: /nothing (?:added )?to commit|no changes added|pre-commit|commit-msg|gpg failed|who you are/,
    succeeds: /^\[[^\]]+ [0-9a-f]{7,}\] /,
  },
  push: {
    fails: /failed to push|rejected\]|no upstream|pre-push|src refspec|read from remote|unable to access/,
    succeeds:
      /^(?:[0-9a-f]{7,}\.\.[0-9a-f]{7,}|\* \[new (?:branch|tag)\]) +\S+ +-> (?!origin\/)|^Everything up-to-date/,
  },
  pull: {
    fails: /divergent|fast-forward|cannot pull|no tracking info|overwritten by merge|CONFLICT|read from remote/,
    succeeds: /^Already up.to.date|^Fast-forward$/,
  },
  fetch: { fails: /find remote ref|read from remote|unable to access/, succeeds: /-> (?:origin\/|FETCH_HEAD)/ },
  checkout: {
    fails: /overwritten by checkout|known to git|already (?:exists|used)/,
    succeeds: /^Switched to|^Already on/,
  },
  switch: { fails: /overwritten by checkout|invalid reference|already (?:exists|used)/, succeeds: /^Switched to/ },
  merge: { fails: /CONFLICT|merge failed|overwritten by merge|not mergeable/, succeeds: /^Merge made by/ },
  rebase: { fails: /CONFLICT|could not apply|cannot rebase/, succeeds: /^Successfully rebased/ },
  branch: { fails: /not fully merged|[Cc]annot delete branch|branch '.*' not found/, succeeds: /^Deleted branch/ },
  stash: { fails: /stash entr/ },
  worktree: { fails: /is not a working tree|contains modified/ },
  tag: { fails: /tag '.*' already exists/ },
};
