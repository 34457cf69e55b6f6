// Questions name the steps that they are about by number.

export const STEP_NUMBERS = /(?<=\bsteps? )\d+(?:(?:, | and )\d+)*/gi;

export function renumberMentions(text: string, to: (number: number) => number | undefined): string {
  return text.replace(STEP_NUMBERS, (numbers) => numbers.replace(/\d+/g, (one) => String(to(Number(one)) ?? one)));
}
