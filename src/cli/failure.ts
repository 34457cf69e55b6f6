import { UserError } from "../../vault-schema/user-error.ts";
import { stripControl } from "../redact/control.ts";

/** A full disk or a folder without permission is the person's to mend, like any other bad input. */
function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

/** One line for a person's mistake, a stack for a bug. Returns the exit code. */
export function reportFailure(error: unknown): number {
  if (!(error instanceof UserError) && !isSystemError(error)) {
    console.error("wellworn: this is a bug; please report it with the lines below.\n", error);
    return 1;
  }
  console.error(`wellworn: ${stripControl(error.message).replaceAll("\n", " ")}`);
  return error instanceof UserError ? error.exitCode : 1;
}
