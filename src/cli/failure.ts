import { explainUpgrade, isMendable, UserError } from "../../vault-schema/user-error.ts";
import { stripControl } from "../redact/control.ts";

/** As Node and git put it. */
const FULL_DISK = /\bENOSPC\b|\bEDQUOT\b|No space left|Out of diskspace|quota exceeded/;

/** One line for a person's mistake, a stack for a bug. Returns the exit code. */
export function reportFailure(thrown: unknown): number {
  const error = explainUpgrade(thrown);
  if (!isMendable(error)) {
    console.error("wellworn: this is a bug; please report it with the lines below.\n", error);
    return 1;
  }
  const cause = stripControl(error.message).replaceAll("\n", " ");
  console.error(`wellworn: ${FULL_DISK.test(cause) ? `the disk is full; make room and try again (${cause})` : cause}`);
  return error instanceof UserError ? error.exitCode : 1;
}
