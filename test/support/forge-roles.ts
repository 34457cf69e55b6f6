// What a scripted model answers in each role of a forge.

export const MUST_LOAD = ["put the docs online", "publish the manual", "get the site out"];
export const MUST_NOT_LOAD = ["fix a typo in the docs", "who wrote the manual?", "delete the site's logo"];

export const OPENINGS = {
  builder: "You are the builder",
  redTeamer: "You are the red-teamer",
  writer: "You write routing prompts",
  describer: "You rewrite the description",
  trial: "You run the trial",
  judge: "You are the judge",
};

/** Anything else is a probe. */
export function roleOf(text) {
  return Object.keys(OPENINGS).find((role) => text.includes(OPENINGS[role])) ?? "probe";
}

export function built(...steps) {
  const procedure = steps.map((step, index) => `${index + 1}. Run \`${step}\``).join("\n");
  return `I ran it.\n<skill>\n---\nname: ship\ndescription: Publish the docs.\n---\n# Ship\n\n## Procedure\n${procedure}\n</skill>`;
}

export const CLEAN = "PURPOSE: publishing documentation\nBLOCKER: none\nVERDICT: clean";
export const BLOCKED = "PURPOSE: building something\nBLOCKER: it never says *where* the output goes\nVERDICT: blocked";
export const PASS = "CRITERION 1: met - the page is there\nVERDICT: pass";
export const FAIL = "CRITERION 1: unmet - no page was written\nVERDICT: fail";

export function routingText(mustLoad = MUST_LOAD, mustNotLoad = MUST_NOT_LOAD) {
  const list = (prompts) => prompts.map((prompt) => `- ${prompt}\n`).join("");
  return `# Routing\n\n## Must load\n\n${list(mustLoad)}\n## Must not load\n\n${list(mustNotLoad)}`;
}

/** For each role, its answers in turn. The last is repeated. */
export const ANSWERS = {
  builder: [built("make html", "ls site")],
  redTeamer: [CLEAN],
  writer: [routingText()],
  describer: ["DESCRIPTION: Publish the docs. Use when asked to put the manual or the site online."],
  trial: ["I followed it, and the page is there."],
  judge: [PASS],
};

export const BRIEF = ["--trigger", "get the walrus pages live", "--criterion", "the narwhal page exists"];
