// `astro build` with its telemetry off, in a way that works in every shell.
process.env.ASTRO_TELEMETRY_DISABLED = "1";
const { build } = await import("astro");
await build({ logLevel: "warn" });

export {};
