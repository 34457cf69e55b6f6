export interface Row {
  work: string;
  ms: number;
  beside: string;
  besideMs: number;
  /** The most that `ms / besideMs` should be. */
  goal?: number;
  /** Such as the peak memory. */
  note?: string;
}

/** What a suite is given. Each file in `suites/` exports, as its default, a function that takes one. */
export interface Bench {
  /** New for each run unless one is given, so that nothing can be tuned to the inputs. */
  seed: number;
  /** With `--large`: also the sizes that take minutes. */
  large: boolean;
  /** With `--history DIR`: a folder of real transcripts. */
  history: string | undefined;
  /** A new empty folder, removed when the run ends. */
  scratch: () => string;
  /** A value that is made once per run and shared between suites, such as a large vault. */
  once: <T>(key: string, make: () => T) => T;
  report: (row: Row) => void;
}
