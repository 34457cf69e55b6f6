export { isFixFor } from "../lifecycle/use/failing-command.ts";
