// WELLWORN_TEST_FAULTS=SEED runs the long form of these tests from that seed. Without it they are quick, from seed 1.
const asked = process.env.WELLWORN_TEST_FAULTS;

export const IS_LONG = Boolean(asked);
export const SEED = Number(asked || 1);
/** Options for a test whose time grows with its rounds. */
export const PATIENT = { timeout: IS_LONG ? 3_600_000 : 600_000 };

export const rounds = (quick, long) => (IS_LONG ? long : quick);
