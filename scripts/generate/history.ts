// Claude Code histories of any size. As in real ones, about half of the bytes are tool results, an eighth tool calls,
// a tenth thinking and the rest replies and bookkeeping, and one episode takes about 150 KB.

import { Transcript } from "../../src/demo/transcript.ts";
import { sentence, word } from "./projects.ts";
import { type Random, seeded } from "./random.ts";
import { type Action, generateSessions, type Session, type Shape, sourceFile } from "./sessions.ts";

const SOURCE_LINES = 4000;

type Filler = (meanLength: number) => string;

/** Pieces of one long made-up source file, with the quotes and line ends that JSON must escape. */
function fillerFrom(random: Random): Filler {
  const line = (): string =>
    `  const ${word(random)} = load("${word(random)}", ${random.below(500)}); // ${word(random)}`;
  const source = Array.from({ length: SOURCE_LINES }, line).join("\n");
  return (meanLength) => {
    const start = random.below(source.length / 2);
    return source.slice(start, start + random.skewed(meanLength));
  };
}

function addAction(transcript: Transcript, action: Action, random: Random, filler: Filler): void {
  if ("edit" in action) {
    const input = { file_path: action.edit, old_string: filler(500), new_string: filler(900) };
    transcript.read(action.edit, filler(2500));
    transcript.tool("Edit", input, {
      content: "The file has been updated.",
      details: { originalFile: filler(12_000) },
    });
    return;
  }
  const output = `${action.command.startsWith("git") ? "" : filler(700)}\n${action.output ?? ""}`;
  if (random.chance(0.4)) transcript.run(`${action.command} 2>&1 | tail -20`, output);
  else if (action.fails) transcript.fail(action.command, output);
  else transcript.run(action.command, output);
}

function toTranscript(session: Session, random: Random, filler: Filler): Transcript {
  const { id, project, branch, start, tasks } = session;
  const transcript = new Transcript({
    session: id,
    folder: `/home/dev/${project.folder}`,
    branch,
    at: new Date(start),
  });
  function think(): void {
    transcript.assistant({ type: "thinking", thinking: "", signature: random.hex(8).repeat(random.skewed(220)) });
    if (random.chance(0.6)) transcript.reply(sentence(random));
    for (let hooks = 0; hooks < 4; hooks++) {
      transcript.line({ type: "progress", data: { type: "hook_progress", command: filler(300) } });
    }
  }
  for (const { prompt, actions, answer } of tasks) {
    transcript.raw(JSON.stringify({ type: "file-history-snapshot", snapshot: filler(1000) })).prompt(prompt);
    for (let looks = 1 + random.skewed(3); looks > 0; looks--) {
      think();
      transcript.read(sourceFile(random, project), filler(3500));
      if (random.chance(0.6)) transcript.run(`grep -rn "${word(random)}" src | head -20`, filler(1200));
    }
    for (const action of actions) {
      if (random.chance(0.5)) think();
      addAction(transcript, action, random, filler);
    }
    transcript.reply(answer).wait(random.skewed(6));
  }
  return transcript;
}

/** Writes about this many bytes of transcripts under `home/.claude/projects`, and returns their paths. */
export function generateHistory(home: string, { bytes, ...shape }: Shape & { bytes: number }): string[] {
  const random = seeded(shape.seed + 1);
  const filler = fillerFrom(random);
  const paths: string[] = [];
  let written = 0;
  for (const session of generateSessions(shape)) {
    if (written >= bytes) break;
    const transcript = toTranscript(session, random, filler);
    paths.push(transcript.save(home));
    written += transcript.lines.reduce((sum, line) => sum + line.length + 1, 0);
  }
  return paths;
}
