/** Begins each refusal. Hosts record a refusal as output or as a prompt, and its figures must not become evidence. */
export const GATE_MARK = "Wellworn's claim gate";
