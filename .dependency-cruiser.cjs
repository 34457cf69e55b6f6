// The direction in which imports run, also those of types and through `import()`. `npm run lint` checks it.

/** The folders of src/. Each imports only from those before it, and from vault-schema/. */
const ORDER = [
  // Interpreting text, commands and transcripts
  ["text", "redact", "demo", "tools", "steps", "hosts", "procedure"],
  // Values in, plans out
  ["mining", "handbook", "curator", "search"],
  // The vault and the machine around it
  ["vault", "threads", "capture", "agents", "lookup", "drafting", "lifecycle", "writing"],
  // What a person can ask for
  ["curating", "deciding", "forgetting", "scanning", "looking", "authoring", "forge", "guards", "sharing", "setup"],
  ["instructions"],
  // The ways in
  ["hooks", "mcp", "site", "cli"],
].flat();

/** These reach for no file and no process. */
const PURE = ["text", "tools", "steps", "procedure", "mining", "curator", "search", "lifecycle/(use|changes)"];

const within = (folders) => `^src/(${folders.join("|")})/`;

const rules = [
  { name: "no-cycle", from: {}, to: { circular: true } },
  { name: "folder-is-not-in-the-order", from: { path: "^src/", pathNot: within(ORDER) }, to: {} },
  { name: "folder-is-not-in-the-order", from: {}, to: { path: "^src/", pathNot: within(ORDER) } },
  { name: "vault-schema-stands-alone", from: { path: "^vault-schema/" }, to: { path: "^(src|site)/" } },
  ...ORDER.map((folder, index) => ({
    name: `${folder}-imports-only-from-earlier-folders`,
    from: { path: within([folder]) },
    to: { path: [within(ORDER), "^site/"], pathNot: within(ORDER.slice(0, index + 1)) },
  })),
  {
    name: "pure-folder-reaches-outside",
    from: { path: ["^vault-schema/", within(PURE)] },
    to: { dependencyTypes: ["core"], path: "^(node:)?(fs|child_process|net|http|worker_threads)" },
  },
];

module.exports = {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  // TypeScript 7 has no API that could parse for it.
  options: { parser: "swc", exclude: "node_modules" },
};
