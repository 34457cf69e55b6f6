// Jujutsu, Mercurial, Sapling, Subversion and Perforce.
import { command, type Ecosystem } from "../ecosystem.ts";
import { DELETE_REF, DISCARD, DROP_COMMITS, FORCE_PUSH } from "../harms.ts";
import { aside, does } from "../intents.ts";

export const otherVersionControl: Ecosystem = {
  roles: { versionControl: "jj hg sl svn", service: "svn p4", wellKnown: "jj" },
  groups: { jj: "git bookmark op operation workspace file config" },
  queries: [
    /^jj(?: (?:status|st|log|diff|show|evolog|obslog|interdiff|root|version|\S+ (?:list|l|show|log|status|get|annotate)))?$/,
    /^hg (?:status|st|log|diff|annotate|summary|id)$|^sl (?:status|log|diff|show|smartlog)$/,
    /^svn (?:status|st|log|diff|info|blame)$/,
  ],
  risks: [
    [FORCE_PUSH, command("hg", "push --force|-f")],
    [DISCARD, /^(?:jj restore|(?:hg|svn|sl) (?:revert|purge))(?: |$)/],
    [DROP_COMMITS, command("jj|hg", "abandon|strip"), command("jj", "op|operation restore")],
    [DELETE_REF, command("jj", "bookmark|b delete|d"), command("jj", "push --deleted")],
  ],
  sends: [["pushes to the remote", command("jj|hg|sl", "push")]],
  intents: [
    [/^jj rebase/, does("Rebase the change", 0.35, "rebase")],
    [/^jj git push/, does("Push", 0.3)],
    [/^jj git fetch/, aside("Fetch", 0.2)],
    [/^jj new/, does("Start a new change on top", 0.3, "start a new change")],
    [/^jj commit/, does("Commit", 0.2)],
    [/^jj describe/, does("Describe the change", 0.2)],
    [/^jj bookmark (?:set|move)/, does("Move the bookmark", 0.4)],
  ],
  optionBlanks: [
    [/^jj /, /^(?:-b|--bookmark)$/, "bookmark"],
    [/^jj /, /^(?:-[rs]|--to|--revisions?)$/, "revision"],
    [/^jj /, /^(?:-[do]|--onto|--destination)$/, "parent"],
    [/^(?:jj|hg) /, /^-R$/, "repository"],
  ],
  operandBlanks: [
    [/^jj bookmark/, ["bookmark"]],
    [/^jj /, ["revision"]],
  ],
};
