export { fixesForCommand } from "../procedure/match-command.ts";
