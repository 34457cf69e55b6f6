// Some clients read or write by their arguments alone. A write is a step of its own, so that no label calls it a read.
import type { Invocation } from "./invocation.ts";

/** Ends the key of such a step. */
export const WRITES = " writes";

const METHOD = /(?:^| )(?:-[a-zA-Z]*X ?|--(?:method|request)[ =]|-Method )(\S+)/;
const READING_METHOD = /^(?:GET|HEAD|OPTIONS)$/i;
/** Given a body and no method, each of these clients posts. */
const BODY: [program: RegExp, word: RegExp][] = [
  [/^curl$/, /^(?:-[a-zA-Z]*[dFT]|--(?:data|form|json|upload-file))/],
  [/^wget$/, /^--(?:post|body)-/],
  [/^(?:https?|xh)$/, /^(?:POST|PUT|PATCH|DELETE)$|^[\w.[\]-]+(?::=|=(?!=)|@)/],
  [/^/, /^(?:-[fF]|--(?:raw-)?field|--input|-Body)/],
];

/** For `curl`, `gh api` and the like. */
export function sendsData({ program, argv }: Invocation): boolean {
  const line = argv.join(" ");
  // Every GraphQL call is a POST. One whose text is not shown may be a mutation.
  if (argv.includes("graphql")) return /\bmutation\b/.test(line) || !/=\s*(?:query\b|\{)/.test(line);
  const [, method] = METHOD.exec(line) ?? [];
  if (method) return !READING_METHOD.test(method);
  const body = BODY.find(([client]) => client.test(program))?.[1];
  return !argv.some((word) => word === "-G" || word === "--get") && argv.slice(1).some((word) => body?.test(word));
}

const CHANGES_DATA =
  /\b(?:drop\s+\w|truncate\s|delete\s+from\b|alter\s+\w|update\s+\S+\s+set\b|insert\s+into\b|flush(?:all|db)\b)|\.(?:drop\w*|delete\w+|remove|update\w+)\(|^(?:del|unlink)$/i;
/** The blank for what a client is asked, where all its runs only read. */
export const READING_QUERY = "read-only-query";
const ASKS =
  /^\s*(?:(?:select|show|explain(?! analyze)|describe|pragma \w+\b(?!\s*=)|ping|info|get|h?getall|keys|scan|ttl|dbsize|llen|lrange)\b|\\[dl]|\.(?:schema|tables|dump)|db\.\w+\.(?:find|count)\w*\(|--?l(?:ist)?$)/i;
/** `SELECT` can do harm through a function. */
const ACTS_IN_QUERY =
  /\b(?:pg_(?:terminate|cancel|reload)\w*|setval|\w*(?:delete|drop|purge|reset|refresh)\w*)\s*\(|\binto\b/i;

export function changesData(text: string): boolean {
  return CHANGES_DATA.test(text);
}

/** For the words that a database's client is given. A script or a hidden statement may do anything. */
export function onlyQueries(given: string[]): boolean {
  const statements = given.filter((word) => /\s/.test(word)).flatMap((word) => word.split(/;\s*(?=\S)/));
  const asks = given.some((word) => ASKS.test(word)) && statements.every((statement) => ASKS.test(statement));
  return asks && !given.some((word) => ACTS_IN_QUERY.test(word) || changesData(word));
}
