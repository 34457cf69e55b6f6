export const GATE_MARK = "Wellworn's claim gate";
