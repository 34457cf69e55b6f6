// How programs say that they failed. Each pattern is tried on one trimmed line, and the first that fits decides.
import type { CheckKind } from "../../shell/index.ts";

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

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/** Lines that hold words of failure and mean none. */
export const HARMLESS = anyOf(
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
);

export const SIGNS: Sign[] = [
  // Task runners and toolchains, summing up.
  {
    weight: 1,
    proof: "verdict",
    pattern: anyOf(
      /^error: script "|^error Command failed|^(?:ERROR:? +)?(?:run failed|command finished with error|task failed)/,
      /^(?:ERROR: )?command \(.*exited \(|^Failed: +\S+#|^ELIFECYCLE\b|^ERR_PNPM_RECURSIVE|^Exit status [1-9]/,
      /^npm (?:ERR!|error) ?(?:$|code |errno |path |command |workspace |location |syscall |Lifecycle|A complete log)/,
      /^g?make(?:\[\d+\])?: \*\*\* (?:\[|Waiting)|^error: [Rr]ecipe `|^task: Failed to run|^ninja: build stopped/,
      /^error: (?:could not compile|aborting due to|test failed, to rerun|\d+ targets? failed|build (?:failed|script logged))/,
      /^(?:\[(?:INFO|ERROR)\] |\*\* )?(?:BUILD|TEST) FAIL|^FAILURE: Build|^Build FAILED|^> Task \S+ FAILED|^rake aborted/,
      /^== Compilation error|^Compilation failed|^Failed to compile|^husky - .* (?:failed|exited)|^error: failed to push some/,
    ),
  },
  {
    weight: 1,
    proof: "verdict",
    checks: ["test"],
    pattern: anyOf(
      /^FAIL(?:$|\t)|^test result: FAILED|^FAILED \((?:failures|errors)|^(?:FAILURES|ERRORS)!|^Failed! +-|^[#ℹ] fail [1-9]/,
      /^[1-9]\d* (?:fail|failing|failed)\b|^(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* failed/,
      /^=* ?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)\b.* in [\d.]+s|^\d+ (?:doc)?(?:tests?|examples?|runs?|propert\w+),.* [1-9]\d* (?:failures?|errors?)/,
      /^(?:\[ERROR\] )?Tests run: .*(?:Failures|Errors): [1-9]|^Executed \d+ tests?, with [1-9]|tests passed, [1-9]\d* tests failed/,
      /^Summary \[.*\b[1-9]\d* failed|^\d+ tests completed, [1-9]\d* failed/,
    ),
  },
  {
    weight: 1,
    proof: "verdict",
    checks: ["lint", "build"],
    pattern: anyOf(
      /^Found [1-9]\d* errors?\b(?!.* 0 remaining)|^[1-9]\d* issues?:$|^✖ \d+ problems? \([1-9]|^[1-9]\d* errors?(?:,| generated|$)/,
      /^\d+ files? inspected, [1-9]\d* offenses? detected$|^[1-9]\d* Error\(s\)|^\[ERROR\] Found [1-9]|Some errors were emitted/,
    ),
  },
  // Formatters in checking mode.
  {
    weight: 3,
    proof: "verdict",
    checks: ["format", "lint"],
    pattern: /^Diff in \S+|^[Ww]ould reformat|^Code style issues found|^\*\* \(Mix\) mix format failed/,
  },
  // Compilers and linters, naming a place.
  {
    weight: 4,
    proof: "verdict",
    checks: ["build", "lint"],
    pattern: anyOf(
      /^error\[[\w-]+\]|^(?:\S+ (?:- |: )?)?error [A-Z]{2,7}\d{3,5}:|^e: \S+\.kts?\b|^\d+:\d+ +error /,
      /^\S+\.\w+:\d+(?::\d+)?:? (?:- )?(?:fatal )?error\b|^(?:vet: )?\S+\.go:\d+:\d+: |^\S+\.go:\d+: .*\(\w+\)$/,
      /^\S+\.pyi?:\d+:\d+: [A-Z]+\d+ |^\S+\.rb:\d+:\d+: [CEF]: (?!\[Corrected)|^\[ERROR\] \S+:\[\d+,\d+\]/,
      /undefined reference to |^Undefined symbols for |import cycle not allowed/,
    ),
  },
  { weight: 4, proof: "verdict", checks: ["build", "lint"], continued: true, pattern: /^CMake Error/ },
  // Single tests that failed.
  {
    weight: 3,
    proof: "verdict",
    checks: ["test"],
    pattern: anyOf(
      /^--- FAIL: |^\(fail\) |^FAIL +\S|^(?:FAILED|ERROR) \S+\.py\b|^(?:FAIL|ERROR): test\w* \(|^test \S+ \.\.\. FAILED/,
      /^not ok \d+(?!.*# TODO)|^\d+\) (?:doc)?test |^rspec \.\/|^Failed \S+ \[|^\S+ > .* FAILED$|^\[ +FAILED +\] |^Test [Cc]ase .* failed/,
    ),
  },
  // The shell itself, and programs that refuse their arguments.
  {
    weight: 4,
    proof: "error",
    pattern: anyOf(
      /^command not found: |^\S+: (?:command )?not found$|^no matches found: |^(?:no such file or directory|permission denied): /,
      /is not recognized as (?:an internal|the name)|^[\w./-]+: .*(?:No such file or directory|Permission denied|Operation not permitted)/,
      /^[Uu]nknown (?:shorthand )?(?:flag|option|command|JSON field)|^flag provided but not|^\S+: (?:invalid|illegal|unrecognized) option/,
      /^Command timed out|^g?make(?:\[\d+\])?: \*\*\* |^Segmentation fault|^\S+: No module named |^accepts (?:at most )?\d+ arg/,
    ),
  },
  // Version control, forges and the network.
  {
    weight: 4,
    proof: "error",
    pattern: anyOf(
      /^CONFLICT \(|^! \[(?:remote )?rejected\]|^The following paths are ignored|^Permission denied \(|^Host key verification failed/,
      /^GraphQL: |^HTTP [45]\d\d\b|^gh: |^pull request \w+ failed|^a pull request for branch|^aborted: |^failed to run git/,
      /^curl: \(\d+\)|^ssh: |^Cannot connect to the Docker daemon|^Error (?:response )?from (?:daemon|server)/,
    ),
  },
  // Exceptions and crashes.
  { weight: 1, proof: "error", pattern: /^Traceback \(most recent call last\)|^exit status [1-9]/ },
  { weight: 4, proof: "error", continued: true, pattern: /^thread '.*panicked at .*:$/ },
  { weight: 4, proof: "hint", continued: true, pattern: /^Caused by:$|^\* What went wrong:$/ },
  {
    weight: 4,
    proof: "error",
    pattern: anyOf(
      /^(?:E +|Uncaught |Caused by: |Unhandled exception\. )?[\w.:\\]*\w(?:Error|Exception)(?: \[\w+\])?(?::|$)|^Exception in thread/,
      /^\*\* \([\w. ]+\) |^panic: |^(?:PHP )?(?:Fatal|Parse) error\b|^\S+\.rb:\d+:in .*\([\w:]+\)$|^Could not find (?:gem|.* in locally)/,
      /^SQLSTATE\[|^Migrations are pending|^- files were modified by this hook/,
    ),
  },
  // The common form.
  {
    weight: 4,
    proof: "error",
    continued: true,
    pattern: anyOf(
      /^(?:[✖✘×❌] ?)?(?:error|Error|ERROR|fatal|FATAL)(?: \[\w+\])?:|^(?:✘ )?\[ERROR\] \w|^npm (?:ERR!|error) |^ERR_PNPM_\w+/,
      /^[\w./-]+: (?:fatal )?(?:error|ERROR): |^[A-Z]\w+ [Ee]rror: |^error (?:[A-Z]|during )|^go: .*(?:cannot|not found|requires|missing|updates to go\.mod)/,
      /^no Go files in |no required module provides|^missing go\.sum entry|^Failure\/Error: /,
    ),
  },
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
  { weight: 3, proof: "hint", pattern: /^[✖✕✗✘×❌] ?\S|^nothing (?:added )?to commit|^no changes added to commit/ },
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

/** A check's own word that all went well. */
export const PASSED = anyOf(
  /^(?:ok\s+\S+\s|PASS$|OK(?: \(|$)|test result: ok|Passed! |0 fail$|[#ℹ] fail 0|\d+ passing\b|\d+ passed\b|=+ \d+ passed)/,
  /^(?:Tests?|Test Files|Test Suites):? +(?:\d+ skipped, )?\d+ passed|^\d+ \w+,.* 0 failures|^Executed \d+ tests?, with 0|^100% tests passed/,
  /^(?:\[INFO\] |\*\* )?(?:BUILD|TEST) SUCCE|^Build (?:succeeded|complete)|^Tasks: +(?<tasks>\d+) successful, \k<tasks> total/,
  /^All checks passed|^0 issues|^Success: no issues|^✓ built in/,
);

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
