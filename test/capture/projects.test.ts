import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { remoteName } from "../../src/capture/projects/remote.ts";
import { entriesOf, scratch } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

let day = 0;
const at = (folder) =>
  transcript({ folder: folder.replace("~", "/home/dev"), at: new Date(Date.UTC(2026, 0, ++day)) }).prompt("Work on it");
const pushing = (folder, name) => at(folder).run("git push", `To git@example.com:acme/${name}.git`);
const editing = (folder, ...files) => files.reduce((session, file) => session.edit(file), at(folder));
const projects = (...sessions) => entriesOf(...sessions).map(({ project }) => project);

test("a remote has one name however it is spelt", () => {
  const urls = [
    "git@example.com:Acme/shop.git",
    "https://me:pw@example.com/acme/shop/",
    "ssh://git@example.com:22/acme/shop",
  ];
  expect(new Set(urls.map(remoteName))).toEqual(new Set(["example.com/acme/shop"]));
  expect(["/srv/shop.git", "../shop", "C:/shop"].map(remoteName)).toEqual([undefined, undefined, undefined]);
});

test("folders that push to one remote are one project, also after the remote has moved", () => {
  const moved = "remote: This repository moved. Please use the new location:\nremote:   git@example.com:acme/store.git";
  const sessions = [pushing("~/a", "shop"), pushing("~/b", "store")];
  sessions.push(at("~/c").run("git push", `${moved}\nTo example.com:acme/shop.git`));
  expect(projects(...sessions)).toEqual(["store", "store", "store"]);
});

test("pushing a neighbour or fetching another remote joins nothing", () => {
  const printed = "To example.com:acme/web.git";
  const api = at("~/code/api").run("cd ../web && git push", printed).run("git -C ../web push", printed);
  api.run("git fetch template", "From example.com:acme/web").cd("../web").run("git push", printed);
  expect(projects(api, pushing("~/code/web", "web"))).toEqual(["api", "web"]);
});

test("two unrelated folders with one name stay apart", () => {
  const files = ["README.md", "package.json", "src/index.ts", "src/app/page.tsx"];
  expect(projects(editing("~/work/app", ...files), editing("~/play/app", ...files))).toEqual(["app", "app-play"]);
});

test("neighbours with the same particular files are one project, unless their remotes differ", () => {
  const files = ["src/cart/total.ts", "src/cart/coupon.ts"];
  expect(projects(editing("~/code/shop", ...files), editing("~/code/shop-fix", ...files))).toEqual(["shop", "shop"]);
  const twins = ["a", "b"].map((name) => pushing(`~/code/${name}`, name).edit(files[0]).edit(files[1]));
  expect(projects(...twins)).toEqual(["a", "b"]);
});

test("worktrees that are gone are known by where they lay", () => {
  const folders = ["~/shop", "~/shop/.worktrees/a", "~/shop/.claude/worktrees/b", "~/shop-worktrees/c"];
  expect(new Set(projects(...folders.map(at)))).toEqual(new Set(["shop"]));
  const store = [pushing("~/x/shop/a", "shop"), pushing("~/x/shop/b", "shop"), at("~/x/shop/c")];
  expect(new Set(projects(...store))).toEqual(new Set(["shop"]));
});

test("a subfolder belongs to the repository around it, but nothing belongs to home", () => {
  expect(projects(pushing("~/shop", "shop"), at("~/shop/web"), pushing("~", "dotfiles"), at("~/blog"))).toEqual([
    "shop",
    "shop",
    "dotfiles",
    "blog",
  ]);
});

test("git itself tells the root, the worktrees and the remote of a folder that exists", () => {
  const base = realpathSync(scratch());
  const clone = join(base, "clone");
  mkdirSync(join(clone, "web"), { recursive: true });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: clone });
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "start");
  git("remote", "add", "origin", "https://example.com/acme/shop.git");
  git("worktree", "add", "-q", join(base, "elsewhere"));
  const [inner, worktree] = entriesOf(at(join(clone, "web")).edit("a.ts"), at(join(base, "elsewhere")));
  expect(inner).toMatchObject({ project: "shop", remotes: ["example.com/acme/shop"] });
  expect(inner.turns[0].steps[0].text).toBe("web/a.ts");
  expect(worktree).toMatchObject({ project: "shop", repository: inner.repository });
});
