import { expect, test } from "vitest";
import { isOfForgottenProject, ownPlaces } from "../../src/forgetting/episodes.ts";
import { salted } from "../../src/forgetting/phrases.ts";

const at = (folder, more = {}) => ({ folder, remotes: [], ...more });

function isForgotten(place, own, others = []) {
  const id = "abcdef012345";
  const places = ownPlaces(own, others).map((mark) => salted(id, mark));
  return isOfForgottenProject(place, [{ id, at: "", episodes: [], projects: [], phrases: [], places }]);
}

const SHOP = at("~/code/shop", { repository: "~/code/shop/.git", remotes: ["example.com/team/shop"] });

test("a forgotten project is known in a subfolder, a new worktree and another clone", () => {
  const places = [at("~/code/shop/web"), at("~/code/shop-worktrees/fix/web"), at("/srv/x", { remotes: SHOP.remotes })];
  for (const place of places) expect(isForgotten(place, [SHOP]), place.folder).toBe(true);
});

test("it claims no neighbour, no repository inside it, and nothing below a plain folder", () => {
  expect(isForgotten(at("~/code/shopping"), [SHOP])).toBe(false);
  expect(isForgotten(at("~/code/shop/lib", { repository: "~/code/shop/lib/.git" }), [SHOP])).toBe(false);
  expect(isForgotten(at("~/code/shop/notes"), [SHOP], [at("~/code/shop/notes")])).toBe(false);
  expect(isForgotten(at("~/code/blog"), [at("~/code")])).toBe(false);
});
