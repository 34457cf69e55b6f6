// Made-up sessions: recurring workflows with gaps and retries, recoveries, questions, and one-off work.
import { makeProjects, type Project, sentence, word } from "./projects.ts";
import { type Random, seeded } from "./random.ts";

export type Action = { edit: string } | { command: string; output?: string; fails?: true };

export interface Task {
  prompt: string;
  actions: Action[];
  answer: string;
}

export interface Session {
  id: string;
  project: Project;
  branch: string;
  start: number;
  tasks: Task[];
}

export interface Shape {
  seed: number;
  /** Five unless given. The first ones get most of the work. */
  projects?: number;
  /** The sessions are spread over this many days before `until`. A year unless given. */
  days?: number;
  until?: Date;
}

export function sourceFile(random: Random, { stack }: Project): string {
  return `src/${word(random)}/${word(random)}.${stack.extension}`;
}

function change(random: Random, project: Project): Action[] {
  const { checks, trouble, testFailure, passed } = project.stack;
  const actions: Action[] = Array.from({ length: 1 + random.skewed(4) }, () => ({ edit: sourceFile(random, project) }));
  if (random.chance(0.08)) {
    const { command, error, fix } = trouble;
    actions.push({ command, output: error, fails: true }, { command: fix }, { command });
  }
  for (const command of checks.filter(() => random.chance(0.8))) {
    const file = sourceFile(random, project);
    if (random.chance(0.12)) actions.push({ command, output: testFailure(file), fails: true }, { edit: file });
    if (random.chance(0.3)) actions.push({ command: `./scripts/${word(random)}.sh --${word(random)}` });
    actions.push({ command, output: passed });
  }
  return actions;
}

function pullRequest(random: Random, project: Project, branch: string): Action[] {
  const subject = `fix: keep the ${word(random)} ${word(random)} in order`;
  return [
    { command: "git status" },
    ...(random.chance(0.6) ? [{ command: "git diff --stat" }] : []),
    { command: `git add ${sourceFile(random, project)}` },
    { command: `git commit -m "${subject}"`, output: `[${branch} ${random.hex(7)}] ${subject}` },
    { command: `git push -u origin ${branch}`, output: `To https://${project.remote}.git` },
    { command: `gh pr create --base main --title "${subject}" --body "${sentence(random)}"` },
    ...(random.chance(0.5) ? [{ command: `gh pr checks ${random.below(900)}` }] : []),
  ];
}

function makeTask(random: Random, project: Project, branch: string): Task {
  const prose = (mean: number): string => Array.from({ length: random.skewed(mean) }, () => sentence(random)).join(" ");
  const task = (prompt: string, actions: Action[]): Task => ({
    prompt: prompt.trim(),
    actions,
    answer: `${sentence(random)} ${prose(10)}`.trim(),
  });
  const kind = random.below(100);
  if (kind < 30) return task(`How does the ${word(random)} reach the ${word(random)} ${word(random)}? ${prose(2)}`, []);
  if (kind < 43) return task(random.pick(["create a PR", "open a pull request"]), pullRequest(random, project, branch));
  if (kind < 45) {
    const tag = `v1.${random.below(90)}.0`;
    const commands = [...project.stack.release, `git tag ${tag}`, `git push origin ${tag}`];
    return task(
      `release ${tag}`,
      commands.map((command) => ({ command })),
    );
  }
  const verb = random.pick(["Fix", "Rename", "Speed up", "Add a test for", "Simplify"]);
  return task(
    `${verb} the ${word(random)} ${word(random)} in the ${word(random)}. ${prose(3)}`,
    change(random, project),
  );
}

/** Never ends: take as many as are needed. */
export function* generateSessions(shape: Shape): Generator<Session> {
  const { seed, projects: count = 5, days = 365, until = new Date("2026-12-31T00:00:00Z") } = shape;
  const random = seeded(seed);
  const projects = makeProjects(random, count);
  for (;;) {
    const project = projects[Math.min(random.below(count), random.below(count))] as Project;
    const branch = `fix/${word(random)}-${word(random)}`;
    const start = until.getTime() - (1 + random.below(days * 24 * 60)) * 60_000;
    const tasks = Array.from({ length: 1 + random.skewed(5) }, () => makeTask(random, project, branch));
    yield { id: [8, 4, 4, 4, 12].map(random.hex).join("-"), project, branch, start, tasks };
  }
}
