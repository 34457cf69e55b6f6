export { logFailure } from "../agents/hook-log.ts";
