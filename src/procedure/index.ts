// The failure hook imports `match-error.ts` directly, since all else here loads the shell's parser.
export { commandsIn, evidentCommands, warnsAgainst } from "./commands.ts";
export { isMinedPitfall, type KnownFix } from "./fixes.ts";
export { commandsOf, type Instruction, inlineCode, instructionOf, type ProcedureStep, stepsOf } from "./instruction.ts";
export { fixesForCommand } from "./match-command.ts";
export { fixesForOutput, isSameError } from "./match-error.ts";
export { keysOf, type Outline, type OutlinedFix, outlineOf, requiredSteps } from "./outline.ts";
export { ACTING, coreCommands, fixesOf, instructionsIn, procedureOf, type Readable, shapesOf } from "./procedure.ts";
