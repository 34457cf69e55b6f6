// What a step is for, and the purposes that many ecosystems share.

export interface Intent {
  /** The step's order in a procedure. Empty when the command says it better. */
  label: string;
  /** Its part of a title, if it deserves one. */
  gist?: string;
  /** From 0, which any agent would guess, to 1, which none could. */
  specificity: number;
  /** The title of any workflow that has it. Such a step is the point of its workflow, and the earliest row wins. */
  goal?: string;
  /** What leads to a workflow with that goal, for when the person has no phrase of their own. Follows "Use". */
  occasion?: string;
  /** It changes nothing. */
  reads?: true;
  /** It builds, tests, lints or formats. */
  check?: true;
}

/** A step whose label, in lower case, may stand in a title. */
export function does(
  label: string,
  specificity: number,
  gist = label.charAt(0).toLowerCase() + label.slice(1),
): Intent {
  return { label, gist, specificity };
}

/** A step that no title names. */
export function aside(label: string, specificity: number): Intent {
  return { label, specificity };
}

export function reads(label: string, specificity: number, gist?: string): Intent {
  return { label, gist, specificity, reads: true };
}

const OCCASIONS: Record<string, string> = {
  "Publish a release": "when asked to release or publish a new version",
  "Tag a release": "when asked to release a new version",
  "Open a pull request": "when asked to put finished work up for review",
  "Open a merge request": "when asked to put finished work up for review",
  "Find out why CI failed": "when a CI run or the checks of a pull request have failed",
  "Clean up a finished worktree": "when told that a pull request was merged",
};

export function goal(label: string, specificity: number, title: string): Intent {
  return { label, specificity, goal: title, occasion: OCCASIONS[title] };
}

export const PUBLISH_PACKAGE = goal("Publish the package", 0.7, "Publish a release");
export const CREATE_RELEASE = goal("Create the release", 0.7, "Publish a release");
export const INSTALL = does("Install the dependencies", 0.1);
export const CHANGE_DEPENDENCY = does("Change the dependency", 0.1, "change a dependency");
export const UPDATE_LOCK = does("Update the lock file", 0.15);
export const SET_VERSION = does("Set the version", 0.5);
export const PACK = does("Build the package", 0.3, "pack");
export const GENERATE = does("Generate the code", 0.6);
export const SET_UP_SHELL = aside("Set up the shell", 0.7);
export const BUILD: Intent = { ...does("Build", 0.1), check: true };
