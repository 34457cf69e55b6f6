// The steps that follow a word of the person's. They may lie far apart, with the work itself between them, where the
// steps around an anchor would not find each other.
import type { Turn } from "../../../vault-schema/episode.ts";
import { addTo, bestBy, countSessions, groupBy, share, sumBy, unique } from "../../../vault-schema/tally.ts";
import { contentOf } from "../../text/clauses.ts";
import { nearWords } from "../../text/spoken-words.ts";
import { type Action, isEdit } from "../timeline.ts";
import { type Candidate, LIFT, MIN_RECURRENCE, MOST_STEPS, type Run, SUPPORT, wasTaken } from "./candidate.ts";

/** A longer prompt describes that day's work, and its words meet any steps by chance. */
const LONGEST_REQUEST = 240;
/** The step that a request is for follows at least this share of its uses, and is taken at its word this often. */
const LEAD = { precision: 0.5, devotion: 0.25 };
/** A request adds nothing if a more telling one explains that step this often. */
const EXPLAINED = 0.4;

/** A prompt, and the first time that each step was taken in answer to it. */
interface Task {
  turn: Turn;
  session: string;
  taken: Map<string, Action>;
}

interface Follower {
  key: string;
  tasks: Task[];
  /** How many times likelier it is in these tasks than in any. */
  lift: number;
}

function tasksOf(actions: Action[]): Task[] {
  return [...groupBy(actions.filter(wasTaken), ({ opening }) => opening)].map(([turn, own]) => ({
    turn,
    session: own[0]?.session ?? "",
    taken: new Map(own.toReversed().map((action) => [action.key, action])),
  }));
}

/** Each is its stems, of which those that anyone says to any agent are marked with a `-`. */
function phrasesIn({ prompt }: Turn): string[] {
  const phrases = nearWords(prompt.length > LONGEST_REQUEST ? [] : contentOf(prompt));
  const telling = phrases.filter((words) => words.some(({ kind }) => kind === "telling"));
  return unique(
    telling.map((words) =>
      unique(words.map(({ stem, kind }) => (kind === "telling" ? stem : `-${stem}`)))
        .sort()
        .join(" "),
    ),
  );
}

function byStep(tasks: Task[]): Map<string, Task[]> {
  const found = new Map<string, Task[]>();
  for (const task of tasks) for (const key of task.taken.keys()) addTo(found, key, task);
  return found;
}

/** How surprising it would be by chance, in bits. */
const surpriseOf = ({ tasks, lift }: Follower): number => countSessions(tasks) * Math.log2(lift);

/** `actions` are those that were taken in answer to what a person typed. */
export function discoverRequests(actions: Action[]): Candidate[] {
  const all = tasksOf(actions);
  const [steps, phrases] = [byStep(all), new Map<string, Task[]>()];
  for (const task of all) for (const phrase of phrasesIn(task.turn)) addTo(phrases, phrase, task);
  const recurring = [...phrases].filter(([, tasks]) => countSessions(tasks) >= MIN_RECURRENCE);
  const usesOf = (key: string): number => steps.get(key)?.length ?? 0;
  const followersOf = (asked: Task[], support: number): Follower[] =>
    [...byStep(asked)]
      .filter(([, tasks]) => tasks.length >= support * asked.length && countSessions(tasks) >= MIN_RECURRENCE)
      .map(([key, tasks]) => ({ key, tasks, lift: tasks.length / asked.length / (usesOf(key) / all.length) }))
      .filter(({ lift }) => lift >= LIFT)
      .sort((a, b) => b.tasks.length - a.tasks.length);
  // The more phrases are tried, the more of them meet some step by chance.
  const byChance = Math.log2(recurring.length) + 1;
  const mayLead = (step: Follower): boolean =>
    step.tasks.length >= LEAD.devotion * usesOf(step.key) &&
    surpriseOf(step) >= byChance &&
    !step.tasks.some(({ taken }) => isEdit(taken.get(step.key) as Action));

  const found = recurring.flatMap(([phrase, asked]) => {
    const lead = bestBy(followersOf(asked, LEAD.precision).filter(mayLead), surpriseOf);
    if (!lead) return [];
    const followers = followersOf(lead.tasks, SUPPORT.optional);
    const core = followers.filter(({ tasks }) => tasks.length >= SUPPORT.core * lead.tasks.length);
    const gain = (sumBy(core, surpriseOf) * lead.tasks.length) / asked.length;
    return core.length > 1 ? { phrase, lead, core, optional: followers.slice(core.length), gain } : [];
  });
  const explained = new Set<Action | undefined>();
  return found
    .sort((a, b) => b.gain - a.gain || b.phrase.length - a.phrase.length)
    .flatMap(({ phrase, lead, ...steps }): Candidate[] => {
      if (share(lead.tasks, ({ taken }) => explained.has(taken.get(lead.key))) > EXPLAINED) return [];
      for (const { taken } of lead.tasks)
        for (const { key } of steps.core) if (taken.has(key)) explained.add(taken.get(key));
      const [core, optional] = [steps.core.slice(0, MOST_STEPS.core), steps.optional.slice(0, MOST_STEPS.optional)];
      const keys = [...core, ...optional].map(({ key }) => key);
      const runs = lead.tasks.map(
        ({ session, taken }): Run => ({
          anchor: taken.get(lead.key) as Action,
          session,
          taken: new Map([...taken].filter(([key]) => keys.includes(key))),
        }),
      );
      return [
        {
          core: keys.slice(0, core.length),
          optional: keys.slice(core.length),
          runs,
          asked: phrase.split(" ").filter((stem) => !stem.startsWith("-")),
        },
      ];
    });
}
