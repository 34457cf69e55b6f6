import { InvalidArgumentError } from "commander";

export function wholeNumber(typed: string): number {
  if (!/^\d{1,9}$/.test(typed)) throw new InvalidArgumentError("It should be a whole number.");
  return Number(typed);
}
