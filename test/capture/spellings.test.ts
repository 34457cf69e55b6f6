import { expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { fromRoot, homeless, locate, resolveFrom } from "../../src/capture/place.ts";
import { isOfForgottenProject, ownPlaces } from "../../src/forgetting/episodes.ts";
import { salted } from "../../src/forgetting/phrases.ts";
import { newTombstone } from "../../src/forgetting/recognise.ts";
import { pathKey } from "../../src/text/paths.ts";
import { entriesOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const FOLDERS = {
  "on a drive": [
    "D:\\Work\\Café Shop",
    "d:/work/café shop/",
    "\\\\?\\D:\\WORK\\Cafe\u0301 Shop",
    "file:///d%3A/Work/Caf%C3%A9%20Shop",
    "/d/Work/Café Shop",
    "/d:/Work/Café Shop",
  ],
  "on a share": ["\\\\Files\\Team\\Shop", "\\\\?\\UNC\\files\\team\\shop\\", "file://files/Team/Shop"],
  "in a Windows home": ["C:\\Users\\Dana Lee\\Shop", "\\\\?\\c:\\USERS\\dana lee\\shop", "/c/Users/Dana Lee/SHOP"],
};

test.each(Object.entries(FOLDERS))("every spelling of a folder %s is that folder", (_, spellings) => {
  expect(new Set(spellings.map((path) => pathKey(path))).size).toBe(1);
  const sessions = spellings.map((folder) => transcript({ folder }).prompt("Work on it"));
  expect(new Set(entriesOf(...sessions).map(({ project }) => project)).size).toBe(1);
  for (const one of spellings) {
    const { folder } = locate(one);
    const tombstone = newTombstone();
    tombstone.places = ownPlaces([locate(one)], []).map((place) => salted(tombstone.id, place));
    const [exact, glob] = [one, `${one}\\**\\*.env`].map((path) => exclusionFrom({ projects: [], paths: [path] }));
    for (const other of spellings) {
      const file = resolveFrom(folder, `${other}\\Src\\a.env`);
      expect(fromRoot(folder, file)).toBe("Src/a.env");
      expect(exact.hasPlace(locate(other))).toBe(true);
      expect(exact.hasPlace(locate(other.replace(/shop/i, "shops")))).toBe(false);
      expect(glob.hasPath(homeless(`${other}/Src/a.env`))).toBe(true);
      expect(exact.isNamedIn(`type "${other}\\a.txt"`, "/elsewhere")).toBe(true);
      expect(isOfForgottenProject(locate(other), [tombstone])).toBe(true);
    }
  }
});

test("outside Windows, the case of a letter makes another folder", () => {
  const sessions = ["/home/dev/Shop", "/home/dev/shop"].map((folder) => transcript({ folder }).prompt("Work on it"));
  expect(new Set(entriesOf(...sessions).map(({ project }) => project)).size).toBe(2);
});

test("a Windows home folder is ~, and no account's name is left", () => {
  const homes = ["C:\\Users\\Dana van Lee", "\\\\wsl.localhost\\Ubuntu\\home\\dana", "/mnt/c/Users/dana lee"];
  expect(homes.map(homeless)).toEqual(["~", "~", "~"]);
  expect(["%USERPROFILE%\\a", "$env:USERPROFILE\\a"].map((path) => resolveFrom("D:/x", path))).toEqual(["~/a", "~/a"]);
});

test("a pattern may be typed with backslashes, and a project in its script or by its released name", () => {
  expect(exclusionFrom({ projects: [], paths: ["clients\\*\\secret\\"] }).hasPath("D:/Clients/a/secret/b")).toBe(true);
  for (const name of ["商店", "project-61f96c"]) {
    expect(exclusionFrom({ projects: [name], paths: [] }).hasPlace(locate("/srv/商店"))).toBe(true);
  }
  const { isMentionedIn } = exclusionFrom({ projects: ["商店", "payroll"], paths: [] });
  expect(["请部署商店的服务", "部署payroll服务", "部署服务"].map((text) => isMentionedIn(text, "/"))).toEqual([
    true,
    true,
    false,
  ]);
});
