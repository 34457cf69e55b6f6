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

test("a front end's workspaces are of the main checkout, which keeps the plain name", () => {
  const workspaces = ["~/conductor/workspaces/till/oslo", "~/.codex/worktrees/a80e/till", "~/.cursor/worktrees/till/x"];
  expect(new Set(projects(...workspaces.map(at)))).toEqual(new Set(["till"]));
  expect(new Set(projects(...workspaces.map(at), pushing("~/code/till", "till")))).toEqual(new Set(["till"]));
  const namesakes = [at(workspaces[0]), at("~/work/till"), at("~/play/till")];
  expect(projects(...namesakes)).toEqual(["till-till", "till", "till-play"]);
  expect(projects(at("~/workspaces/till/api"), at("~/till"))).toEqual(["api", "till"]);
});

const FLOWS = {
  shop: ["make catalogs", "./tools/merge.sh --prune", "make verify-catalogs"],
  payroll: ["make payslips", "./tools/seal.sh", "make verify-payslips"],
};
const working = (folder, flow, remote?) => {
  const session = FLOWS[flow].reduce((one, command) => one.run(command), at(folder)).run("npm test");
  return remote ? session.run("git push", `To example.com:${remote}.git`) : session;
};

test("two repositories at one path are two projects, and a session without a remote goes where its work points", () => {
  const [shop, payroll] = [
    working("/workspace", "shop", "acme/shop"),
    working("/workspace", "payroll", "acme/payroll"),
  ];
  const rest = [working("/workspace", "shop"), working("/workspace/api", "payroll")];
  const later = [pushing("/workspace", "shop"), at("/workspace"), pushing("~/payroll", "payroll")];
  expect(projects(shop, payroll, ...rest, ...later).join()).toBe("shop,payroll,shop,payroll,shop,shop,payroll");
});

test("a fork and a renamed remote stay one project", () => {
  const count = (...sessions) => new Set(projects(...sessions)).size;
  const before = (folder = "/workspace") => working(folder, "shop", "acme/shop");
  expect(count(before(), working("/workspace", "payroll", "dev/shop"))).toBe(1);
  expect(count(before(), working("/workspace", "shop", "acme/store"))).toBe(1);
  expect(count(before("~/shop"), pushing("~/shop", "store"))).toBe(1);
  const renaming = () => at("/workspace").run("git remote set-url origin git@example.com:acme/store.git");
  expect(count(before(), renaming(), pushing("/workspace", "store"))).toBe(1);
  // The same work under two names in turn is a template's.
  expect(count(before(), working("/workspace", "shop", "acme/store"), before())).toBe(2);
});

test("a project is named in its own script, whatever the normal form", () => {
  const folders = ["~/商店", "~/Мой Магазин", "~/Мой Магазин".normalize("NFD"), "~/Größe", "~/दुकान"];
  expect(projects(...folders.map(at))).toEqual(["商店", "мой-магазин", "мой-магазин", "grosse", "दुकान"]);
});
