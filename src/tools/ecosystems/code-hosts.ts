// The clients of GitHub, GitLab and Gitea.
import { command, type Ecosystem } from "../ecosystem.ts";
import { DELETE, DELETE_REF, DEPLOY, MERGE, PUBLISH, SKIP_REVIEW, UPLOAD } from "../harms.ts";
import { CREATE_RELEASE, goal, reads } from "../intents.ts";

export const codeHosts: Ecosystem = {
  roles: { service: "gh glab tea", twoLevels: "gh glab tea", wellKnown: "gh glab" },
  risks: [
    [DELETE_REF, command("gh", "pr close --delete-branch|-d")],
    [MERGE, command("gh|glab|tea", "pr|mr|pulls merge|accept"), command("gh|glab", String.raw`api \S+/merges?`)],
    [DELETE, command("gh|glab", "DELETE|-XDELETE|--method=DELETE")],
    [PUBLISH, command("gh|glab", "release create|upload|edit"), /^gh repo edit .*--visibility[ =]public/],
    [DEPLOY, command("gh", String.raw`workflow run \S*(?:deploy|release|publish)\S*`)],
    [
      SKIP_REVIEW,
      command("gh|glab", "review --approve|-a"),
      /^glab mr approve|^gh api (?=.* (?:-X|--method))\S*.*\/(?:protection|rulesets)/,
    ],
    [UPLOAD, command("gh|glab", "gist|snippet create")],
  ],
  // Opening a pull request is what a branch is pushed for, and the rest only fills the working tree.
  harmless: [/^(?:gh|glab|tea) (?:-\S+ \S+ )?(?:(?:pr|mr) (?:create|checkout)|repo clone|run watch)(?: |$)/],
  sends: [
    ["opens a pull request", command("gh|glab|tea", "pr|mr create")],
    ["merges a pull request", command("gh|glab|tea", "pr|mr merge")],
    ["updates a pull request", command("gh|glab", "pr|mr edit|update|comment|note|review|ready|close|reopen")],
    ["writes to the issue tracker", command("gh|glab", "issue create|edit|update|comment|note|close|reopen")],
    ["uploads a file", command("gh|glab", "gist|snippet create")],
    ["starts a CI run", /^gh (?:workflow run|run rerun)|^glab ci (?:run|retry)/],
  ],
  failures: {
    refusal: [
      /^GraphQL: |^HTTP [45]\d\d\b|^gh: |^pull request \w+ failed|^a pull request for branch|^aborted: |^failed to run git/,
    ],
  },
  intents: [
    [/^(?:gh|glab) release create/, CREATE_RELEASE],
    [/^gh pr merge|^glab mr merge/, goal("Merge it", 0.5, "Merge a pull request")],
    [/^gh pr create/, goal("Open the pull request", 0.3, "Open a pull request")],
    [/^glab mr create/, goal("Open the merge request", 0.3, "Open a merge request")],
    [/^gh pr (?:comment|review)|^glab mr note/, goal("Post the result on it", 0.4, "Review a pull request")],
    [
      /^gh run view|^glab ci (?:trace|view)/,
      { ...goal("Read what went wrong in it", 0.4, "Find out why CI failed"), reads: true },
    ],
    [/^gh run list|^glab ci list/, reads("Find the run", 0.2, "find the CI run")],
    [/^gh (?:run watch|pr checks)|^glab ci status/, reads("Check CI", 0.3, "check CI")],
    [/^gh pr view|^glab mr view/, reads("Read the pull request", 0.1, "read a pull request")],
    [/^gh pr diff|^glab mr diff/, reads("See what it changes", 0.1, "read a pull request")],
    [/^gh (?:pr|issue|release|repo|label) (?:list|view)/, reads("Look it up", 0.1)],
    [/^gh api .*(?:jobs|runs)\/N\/logs/, reads("Read the job's log", 0.5)],
    [/^gh api .*runs\/N\/jobs/, reads("List its jobs", 0.4)],
    [/^gh api .*pulls\/N\/(?:comments|reviews)/, reads("Read the review comments", 0.5, "read the review comments")],
    [/^(?:gh|glab) api/, reads("Call the API", 0.4, "call the API")],
  ],
  optionBlanks: [
    [/^(?:gh|glab) /, /^-R$/, "repository"],
    [/^gh /, /^-q$/, "jq"],
  ],
  operandBlanks: [
    [/^gh pr /, ["pr-number"]],
    [/^glab mr /, ["mr-number"]],
    [/^(?:gh|glab) issue /, ["issue-number"]],
    [/^gh run /, ["run-id"]],
  ],
};
