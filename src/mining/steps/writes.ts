// Some clients read or write by their arguments alone. A write is a step of its own, so that no label calls it a read.
import type { Classification } from "../../shell/index.ts";

/** Ends the key of such a step. */
export const WRITES = " writes";

export const DATABASE_CLIENT = /^(?:psql|mysql|sqlite3|duckdb|mongosh|redis-cli)/;

const METHOD = /(?:^| )(?:-[a-zA-Z]*X ?|--(?:method|request)[ =])(\S+)/;
const READING_METHOD = /^(?:GET|HEAD|OPTIONS)$/i;
/** Given a body and no method, each of these clients posts. */
const BODY: Record<string, RegExp> = {
  api: /^(?:-[fF]|--(?:raw-)?field|--input)/,
  curl: /^(?:-[a-zA-Z]*[dFT]|--(?:data|form|json|upload-file))/,
  wget: /^--(?:post|body)-/,
  http: /^(?:POST|PUT|PATCH|DELETE)$|^[\w.[\]-]+(?::=|=(?!=)|@)/,
};

/** For `curl`, `gh api` and the like. */
export function sendsData({ program, argv }: Classification): boolean {
  const line = argv.join(" ");
  // Every GraphQL call is a POST. One whose text is not shown may be a mutation.
  if (argv.includes("graphql")) return /\bmutation\b/.test(line) || !/=\s*(?:query\b|\{)/.test(line);
  const [, method] = METHOD.exec(line) ?? [];
  if (method) return !READING_METHOD.test(method);
  return argv.slice(1).some((word) => (BODY[program] ?? BODY.api)?.test(word));
}

const QUERY =
  /^\s*(?:select|show|explain|describe|pragma|get|keys|ping|info|\\[dl]|\.(?:tables|schema))|\.(?:find|count)\w*\(/i;
const STATEMENT = /\b(?:insert|update|delete|drop|alter|create|truncate|grant|set|del|flush\w*)\b/i;

/** For a database's client. A script or a hidden statement may do anything. */
export function onlyQueries(argv: string[]): boolean {
  return argv.some((word) => QUERY.test(word)) && !argv.some((word) => STATEMENT.test(word));
}
