// C, C++ and their build systems.
import type { Ecosystem } from "../ecosystem.ts";
import { does } from "../intents.ts";

export const native: Ecosystem = {
  roles: {
    toolchain: "bazel bazelisk buck2 meson zig",
    projectTool: "conan vcpkg",
    test: "ctest",
    lint: "clang-tidy cppcheck",
    format: "clang-format",
    build: "gcc g++ cc clang clang++ ninja cmake",
    fileTool: "strip ar",
    standsAlone: "ninja ctest",
  },
  buildOutput: "zig-out .zig-cache",
  failures: {
    summary: [/^ninja: build stopped/],
    testSummary: [/tests passed, [1-9]\d* tests failed/],
    diagnostic: [/undefined reference to |^Undefined symbols for /],
    failedTest: [/^\[ +FAILED +\] /],
  },
  passes: [/^100% tests passed/],
  modes: [
    [/^cmake\b/, /^--build$/, "cmake --build"],
    [/^cmake\b/, /^--install$/, "cmake --install"],
  ],
  intents: [[/^cmake(?: --preset)?(?: \w+san)?$/, { ...does("Configure the build", 0.1, "configure"), check: true }]],
  optionBlanks: [[/^ctest/, /^-R$/, "test-name"]],
};
