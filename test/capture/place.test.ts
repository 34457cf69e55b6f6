import { expect, test } from "vitest";
import { fromRoot, resolveFrom } from "../../src/capture/place.ts";

test.each(["/d/work/shop/api", "d:/work/shop/api", "D:\\work\\shop\\api"])(
  "%s lies in a project on drive D",
  (typed) => {
    expect(fromRoot("D:/work/shop", resolveFrom("D:/work/shop", typed))).toBe("api");
  },
);

test("a folder with a one-letter name is no drive elsewhere", () => {
  expect(resolveFrom("/srv/shop", "/d/work")).toBe("/d/work");
});
