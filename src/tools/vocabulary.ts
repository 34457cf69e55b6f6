// The words with which any tool, script, task or MCP server names what it does.
import { names } from "../text/word-list.ts";
import { CHANGE_SERVICE, DELETE, DEPLOY, DROP_DATA, type Harm, MIGRATE, PUBLISH, SEND, STOP_PROCESS } from "./harms.ts";

/** Deeds that reach beyond the working tree, whatever follows them. */
export const HARMFUL_VERBS: [Harm, Set<string>][] = [
  [
    DROP_DATA,
    names(`drop truncate wipe nuke erase reset flush flushall flushdb seed reseed seeder loaddata restore backfill reindex
      anonymize anonymise vacuum`),
  ],
  [MIGRATE, names("migrate migration migrations")],
  [
    DEPLOY,
    names("deploy redeploy undeploy rollout rollback provision deprovision promote scale drain failover cutover"),
  ],
  [PUBLISH, names("publish unpublish release ship upload push submit distribute notarize")],
  [DELETE, names("destroy delete purge teardown terminate decommission uninstall evict invalidate")],
  [
    SEND,
    names(`send resend notify email emails mail sms broadcast announce invite remind tweet charge refund refunds bill billing
      invoice invoices pay payout payouts payroll transfer withdraw`),
  ],
  [STOP_PROCESS, names("kill stop restart reboot shutdown")],
  [
    CHANGE_SERVICE,
    names(`rotate revoke grant renew cancel deactivate suspend ban unban offboard onboard impersonate approve trigger dispatch
      enqueue requeue redrive`),
  ],
];

/** Harmful verbs that also name a thing, which a build or a generator may make: `build:release`, `generate-invoice`. */
export const THINGS =
  names(`release migration migrations email emails mail sms invoice invoices billing bill seed seeder refund
  refunds payout payouts payroll scale transfer trigger dispatch`);

/** These change something. Where they do it, only their object or their program tells. */
export const CHANGING_VERBS =
  names(`abort accept activate add adopt annotate append apply archive assign attach bump clean cleanup clear click close comment
  commit connect copy cp create dedupe del detach disable down downgrade edit enable expire fill fix fresh import increment init
  insert install invoke join label launch link load lock make mark merge mirror modify move mv off on patch pause post process produce
  prune put react rebuild reconcile recreate refresh register reject reload remove rename reopen repair replace replay reply rerun
  resize resolve resume retry revert rm save schedule set setup share start subscribe swap switch sync tag toggle transition unlock
  unset up update upgrade upsert warm write`);

/** What lives outside a working tree. With a changing verb, each is a sign: `sync-customers`, `db:setup`. */
export const OUTSIDE_THINGS =
  names(`db dbs database databases ecto sql table tables tenant tenants user users superuser admin account accounts customer
  customers subscriber subscribers subscription subscriptions member members orders payment payments prices
  sessions records rows bucket buckets s3 cdn dns cloud cluster k8s infra remote server servers hosts queue queues
  job jobs worker workers cron webhook webhooks index indexes indices secret secrets cert certs maintenance crm ticket tickets
  postgres elasticsearch algolia slack jira salesforce`);

/** What a build makes again. Deleting or resetting it harms nothing. */
export const BUILD_THINGS = names("build builds dist output artifacts tmp temp modules coverage snapshots generated");

/** What follows one of these is its object, and no deed: `get deploy`, `list-releases`. */
export const ASKING_VERBS =
  names(`get list ls describe show view inspect search find read cat lookup explain print count
  whoami why help fetch download retrieve`);

/** These report too, but may also name a thing that a later verb changes: `logs put-retention-policy`. */
export const REPORTS =
  names(`status state info log logs history diff plan preview dry report stats summary tail top ps events health ping doctor
  version versions outdated audit tree graph checks current heads pending notes watch output outputs compare blame grep`);

/** What follows one of these is what is checked: `test:migrations`. */
export const CHECKING_VERBS =
  names(`test tests spec specs e2e check lint validate verify typecheck vet analyze analyse bench
  benchmark`);

/** These make files in the working tree. */
export const BUILDING_VERBS =
  names(`build compile precompile prebuild assemble bundle pack package transpile minify optimize render convert format fmt
  generate gen codegen typegen regen regenerate extract scaffold new doc docs coverage tidy configure synth template serve dev`);

/** Names of systems that other people use. */
export const STAGES = names("prod production prd staging stg preprod uat mainnet");
