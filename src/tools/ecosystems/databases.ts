// Databases, queues, and the tools that migrate them.
import { command, type Ecosystem } from "../ecosystem.ts";
import { DROP_DATA, MIGRATE } from "../harms.ts";
import { GENERATE, reads } from "../intents.ts";

export const databases: Ecosystem = {
  roles: {
    database: `psql mysql mariadb sqlite3 duckdb sqlcmd sqlplus clickhouse clickhouse-client mongosh mongo redis-cli valkey-cli
      cqlsh cockroach snowsql pgcli mycli usql`,
    service: "redis kafka rabbitmq flyway liquibase dbt",
    lint: "sqlfluff",
    noSubcommands: "psql mysql sqlite3",
  },
  groups: { prisma: "migrate db" },
  risks: [
    [
      DROP_DATA,
      command("dropdb|dropuser|pg_restore|mongorestore"),
      command("prisma|supabase|sqlx|diesel", "db|database|migrate reset"),
    ],
    [
      MIGRATE,
      command("prisma|supabase|drizzle-kit", "push"),
      command("goose|dbmate|migrate|liquibase|atlas", "up|down|update|apply|reset"),
    ],
  ],
  harmless: [/^dbt (?:compile|parse|deps)(?: |$)/],
  intents: [
    [/^(?:sqlc|prisma) generate/, GENERATE],
    [/^(?:psql|mysql|sqlite3|duckdb|mongosh|redis-cli)/, reads("Query the database", 0.5, "query the database")],
  ],
  optionBlanks: [
    [/^(?:psql|mysql|duckdb)/, /^-[ce]$/, "query"],
    [/^(?:psql|mysql)/, /^-d$/, "database"],
  ],
  operandBlanks: [[/^(?:sqlite3|duckdb)/, ["database", "query"]]],
};
