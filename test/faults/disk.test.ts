import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "../../scripts/generate/random.ts";
import { HOOK } from "../support/connected.ts";
import { CLI, expectOneLine, NODE } from "../support/machine.ts";
import { checkpoint } from "../support/reused.ts";
import { PATIENT, rounds, SEED } from "./harness/effort.ts";
import { outcome, wired } from "./harness/outcome.ts";
import { SCENES } from "./harness/scenes.ts";

const works = (program, ...args) => spawnSync(program, args).status === 0;
const CAN_MOUNT = works("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", tmpdir());

const REFUSAL = CAN_MOUNT ? /^wellworn: .*(disk is full|did not take the push).*\n$/m : /^wellworn: .*\n$/m;

/** Puts the home on a tmpfs with $1 KB free, runs the command, and copies back what it left. */
const ON_SMALL_DISK = `set -e; free=$1 disk=$2; shift 2
mount -t tmpfs tmpfs "$disk"; cp -a "$HOME/." "$disk"
mount -t tmpfs -o remount,size=$(( $(du -sk "$disk" | cut -f1) + free ))k tmpfs "$disk"
mount --bind "$disk" "$HOME"
status=0; (cd "$HOME"; PATH=$OWN_PATH exec "$@") || status=$?
umount -l "$HOME"; find "$HOME" -mindepth 1 -delete; cp -a "$disk/." "$HOME"; exit $status`;

/** Where no file system can be mounted, no file may grow past a few blocks. */
const WITH_SMALL_FILES = `trap "" XFSZ; ulimit -f $(( $1 / 8 )); shift 2; cd "$HOME"; PATH=$OWN_PATH exec "$@"`;

function withLittleRoom(m, kilobytes, args) {
  const [program, ...start] = CAN_MOUNT
    ? ["unshare", "-rm", "sh", "-c", ON_SMALL_DISK]
    : ["sh", "-c", WITH_SMALL_FILES];
  const words = ["sh", kilobytes, mkdtempSync(join(tmpdir(), "disk-")), NODE, CLI, ...args];
  const env = { ...wired(m), PATH: process.env.PATH, OWN_PATH: m.env.PATH };
  return spawnSync(program, [...start, ...words], { env, encoding: "utf8" });
}

const usedBy = ({ home }) => Number.parseInt(execFileSync("du", ["-sk", home], { encoding: "utf8" }), 10);

test.for(Object.entries(SCENES))(
  "%s on a full disk says so, and is finished once there is room",
  PATIENT,
  ([, build]) => {
    const { m, args } = build();
    const [restore, random, before] = [checkpoint(m.home), seeded(SEED), usedBy(m)];
    m.attempt(args, { env: wired(m) });
    const [undisturbed, needed] = [outcome(m), usedBy(m) - before];
    let refusals = 0;
    // Folders take no room on a tmpfs, so a run needs about half of what it takes here.
    for (let round = 0; round < rounds(1, 15); round++) {
      const free = random.below(needed / (round === 0 ? 4 : 1.5));
      restore();
      const { status, stderr } = withLittleRoom(m, free, args);
      if (status !== 0) refusals++;
      if (status !== 0) expect.soft(stderr, `${free} KB free`).toMatch(REFUSAL);
      const again = m.attempt(args, { env: wired(m) });
      expect.soft(again.status, `${free} KB were free\n${again.stderr}`).toBe(0);
      if (again.status === 0) expect.soft(outcome(m), `${free} KB were free`).toEqual(undisturbed);
    }
    if (CAN_MOUNT) expect(refusals).toBeGreaterThan(0);
  },
);

/** Root writes wherever it likes, until it gives up that capability. */
const UNPRIVILEGED = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];

test.runIf(works(...UNPRIVILEGED, "true"))("a read-only vault can be read, and a write gets one line", () => {
  const { m } = SCENES["a curation"]();
  const listing = () => execFileSync("ls", ["-lRA", m.vault], { encoding: "utf8" });
  execFileSync("chmod", ["-R", "a-w", m.vault]);
  onTestFinished(() => execFileSync("chmod", ["-R", "u+w", m.vault]));
  const before = listing();
  function attempt(words, input) {
    const [program, ...rest] = [...UNPRIVILEGED, NODE, ...words];
    return spawnSync(program, rest, { env: { ...m.env, PATH: process.env.PATH }, encoding: "utf8", input });
  }
  const reads = { status: "4 entries", list: "good", "show good": "make good", "search catalog": "catalog" };
  for (const [command, text] of Object.entries({ ...reads, "curate --dry-run": "promote" })) {
    expect(attempt([CLI, ...command.split(" ")])).toMatchObject({ status: 0, stdout: expect.stringContaining(text) });
  }
  for (const command of ["scan", "curate"]) expectOneLine(attempt([CLI, command]), "cannot be written");
  const event = JSON.stringify({ hook_event_name: "SessionStart", session_id: "one", cwd: m.project });
  expect(attempt([HOOK, "--host", "claude-code"], event)).toMatchObject({ status: 0, stderr: "" });
  expect(listing()).toBe(before);
});
