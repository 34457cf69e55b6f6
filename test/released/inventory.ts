/** All that a vault holds, as the commands tell it. */
export function inventory(pc) {
  const { episodes, sessions, unreadable } = pc.json("status");
  const guides = [...pc.json("list"), ...pc.json("list", "archive")];
  return {
    ...{ episodes, sessions, unreadable },
    guides: guides
      .map(({ path, name, description, confidence, projects, category, tier }) =>
        [path, name, description, confidence, projects, category, tier].join(" | "),
      )
      .sort(),
    decisions: pc
      .json("log", "--limit", "0")
      .map(({ action, name, by, reason }) => [action, name, by, reason].join(" | ")),
    forges: pc.json("report").forges.map(({ name, status }) => `${name} | ${status}`),
    excluded: pc.json("config", "exclude.projects"),
  };
}
