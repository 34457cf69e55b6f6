/** Where one run of a draft's evidence left the procedure. */
export interface Divergence {
  /** Step numbers, from 1. */
  skipped: number[];
  /** Steps that came after one that the procedure has later. */
  late: number[];
}

export function divergenceOf(taken: number[], stepCount: number): Divergence {
  const all = Array.from({ length: stepCount }, (_, index) => index + 1);
  return {
    skipped: all.filter((step) => !taken.includes(step)),
    late: taken.filter((step, index) => taken.slice(0, index).some((earlier) => earlier > step)),
  };
}
