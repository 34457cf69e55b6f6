import type { Skill } from "../../../vault-schema/contents.ts";

const PLATFORMS: Partial<Record<NodeJS.Platform, RegExp>> = {
  linux: /^(?:linux|unix|posix)$/i,
  darwin: /^(?:mac ?(?:os)? ?x?|osx|darwin|unix|posix)$/i,
  win32: /^win(?:dows|32)?$/i,
};

export function runsOnThisPlatform({ platforms }: Pick<Skill, "platforms">): boolean {
  return platforms.length === 0 || platforms.some((name) => PLATFORMS[process.platform]?.test(name));
}
