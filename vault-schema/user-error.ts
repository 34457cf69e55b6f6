/** A fault that the person can mend. It is shown as one line; any other error is a bug and gets a stack. */
export class UserError extends Error {
  /** 1 for a failure, 2 for bad usage or a failed check. */
  readonly exitCode: 1 | 2;

  constructor(message: string, exitCode: 1 | 2 = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** A note that cannot be read, with the line at fault. */
export class NoteError extends UserError {
  readonly path: string;
  readonly line: number;
  readonly reason: string;

  constructor(path: string, line: number, reason: string) {
    super(faultText({ path, line, reason }));
    this.path = path;
    this.line = line;
    this.reason = reason;
  }
}

/** The result, or nothing if the note cannot be read. */
export function ifReadable<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof NoteError) return undefined;
    throw error;
  }
}

/** A NoteError as plain data. */
export interface Fault {
  path: string;
  line: number;
  reason: string;
}

export function toFault({ path, line, reason }: Fault): Fault {
  return { path, line, reason };
}

export function faultText({ path, line, reason }: Fault): string {
  return `${path}:${line}: ${reason}`;
}

/** Whether the person can mend it. A full disk or a folder without permission is theirs, like any other bad input. */
export function isMendable(error: unknown): error is Error {
  return error instanceof UserError || (error instanceof Error && "syscall" in error);
}

/** The program loads its files at first use, so an upgrade takes them from under a server that is running. */
export function explainUpgrade(error: unknown): unknown {
  const isFileGone = error instanceof Error && "code" in error && /MODULE_NOT_FOUND$/.test(String(error.code));
  return isFileGone ? new UserError("Wellworn was upgraded or removed while it ran; start it again") : error;
}
