// Apple's platforms, Android and Flutter.
import { command, type Ecosystem } from "../ecosystem.ts";
import { PUBLISH } from "../harms.ts";
import { does, GENERATE, goal, INSTALL, PUBLISH_PACKAGE, SET_VERSION } from "../intents.ts";

export const mobile: Ecosystem = {
  roles: {
    toolchain: "swift dart flutter",
    projectTool: "pod carthage",
    lint: "swiftlint",
    format: "swiftformat swift-format",
    build: "swiftc xcodebuild",
    service: "adb eas",
    filter: "xcpretty xcbeautify",
    guessedCommands: "swift flutter dart",
  },
  runners: [
    ["xcrun", "--sdk"],
    ["fvm", ""],
  ],
  inlineScripts: [[/^(?:osascript|swift)$/, /^(?:-e|--eval)$/]],
  buildOutput: ".build DerivedData Pods .dart_tool",
  risks: [
    [
      PUBLISH,
      command("pod", "push"),
      command("fastlane", "beta|alpha|internal|testflight|pilot|deliver|supply|appstore"),
    ],
  ],
  failures: { testSummary: [/^Executed \d+ tests?, with [1-9]/], failedTest: [/^Test [Cc]ase .* failed/] },
  passes: [/^Executed \d+ tests?, with 0/],
  modes: [[/^(?:dart|flutter) (?:run|pub)/, /^build_runner$/, "dart run build_runner"]],
  spellings: [[/^(xcodegen|tuist)$/, "$1 generate"]],
  intents: [
    [/^pod trunk push|^dart pub publish/, PUBLISH_PACKAGE],
    [
      /^fastlane (?:\w+ )?(?:beta|testflight|pilot|internal|alpha)$/,
      goal("Build and upload it", 0.7, "Upload a beta build"),
    ],
    [/^agvtool/, SET_VERSION],
    [/^(?:xcodegen|tuist) generate/, does("Generate the Xcode project", 0.7)],
    [/build_runner$/, GENERATE],
    [/^(?:pod install|(?:flutter|dart) pub get|swift package resolve)$/, INSTALL],
  ],
};
