// Where and in which session a transcript's events are taking place.
import type { ContextEvent } from "../../hosts/events.ts";
import { plainPath, spelledLike } from "../../text/paths.ts";
import type { Exclusion } from "../exclusion.ts";
import { homeless, locate, type Place } from "../place.ts";
import { remoteName } from "../projects/remote.ts";
import { cleanName } from "./clean.ts";

export interface Context {
  session: string;
  headless: boolean;
  branch?: string;
  /** Fixed by the transcript's first folder. */
  place?: Place;
  cwd?: string;
  isInExcludedFolder: boolean;
}

const NOWHERE: Place = { folder: "unknown", remotes: [] };

export class ContextTracker {
  /** The whole transcript is excluded. */
  isExcluded = false;
  /** As seen from the transcript's own place, once that is known. */
  exclusion: Exclusion;
  /** Plain JSON, from which a later scan goes on. */
  readonly state: Context;
  /** Nearly every line repeats these, and cleaning them again would be most of its cost. */
  private readonly seen: Omit<ContextEvent, "type"> = {};

  constructor(exclusion: Exclusion, saved?: Context) {
    this.exclusion = saved?.place ? exclusion.seenFrom(saved.place) : exclusion;
    this.state = saved ?? { session: "unknown", headless: false, isInExcludedFolder: false };
  }

  get place(): Place {
    return this.state.place ?? NOWHERE;
  }

  get cwd(): string {
    return this.state.cwd ?? this.place.folder;
  }

  get isInExcludedFolder(): boolean {
    return this.isExcluded || this.state.isInExcludedFolder;
  }

  update({ session, cwd, branch, headless, remote }: ContextEvent): void {
    const { state, seen } = this;
    if (cwd && cwd !== seen.cwd) this.moveTo(cwd);
    if (session && session !== seen.session) state.session = cleanName(session);
    if (branch && branch !== seen.branch && branch !== "HEAD" && !state.isInExcludedFolder) {
      state.branch = cleanName(branch);
    }
    if (headless !== undefined) state.headless = headless;
    if (remote) this.addRemote(remote);
    seen.session = session;
    seen.cwd = cwd;
    seen.branch = branch;
  }

  private moveTo(cwd: string): void {
    const { state } = this;
    if (!state.place) {
      state.place = locate(cwd);
      // A pattern for a whole drive does not match the home folder on it once that is `~`.
      this.isExcluded =
        this.exclusion.hasPlace(state.place) || (!!state.place.anyCase && this.exclusion.hasPath(plainPath(cwd)));
      this.exclusion = this.exclusion.seenFrom(state.place);
    }
    const { folder, anyCase } = state.place;
    state.isInExcludedFolder = this.exclusion.hasPath(homeless(cwd));
    state.cwd = state.isInExcludedFolder ? undefined : cleanName(spelledLike(folder, homeless(cwd), anyCase));
  }

  private addRemote(url: string): void {
    const { place } = this.state;
    const remote = remoteName(url);
    if (!place || !remote) return;
    place.remotes = [...new Set([...place.remotes, cleanName(remote)])];
    this.isExcluded ||= this.exclusion.hasPlace(place);
  }
}
