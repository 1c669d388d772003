import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Library } from "../../project/library/library.ts";
import type { Dropped } from "../loading/dropped.ts";
import { Loader, type Wait } from "../loading/loader.ts";
import { Reporter } from "../loading/reporter.ts";
import type { Draft } from "./draft.ts";

/** The half of the store that holds what a page shows, and changes it only once the next is loaded. */
export abstract class Shown extends Reporter {
  /** Each of these keeps its identity until it really changes, so a slider rebuilds nothing that it does not bear on. */
  library?: Library;
  /** Its mesh and its moveset's frames are loaded before it is set. */
  character?: Character;
  /** The clip being looked at, with its frames loaded: the one chosen, or else the walk. */
  asset?: ClipAsset;
  settings: Settings = {};
  /** Loads and measures the clips that are not shown. */
  readonly loader = new Loader();
  private waiting?: Promise<void>;

  get dropped(): Dropped | undefined {
    return this.loader.dropped;
  }

  /** Whether a clip's metrics can be had at once. A large library measures again only what is on the stage. */
  measurable(asset: ClipAsset, settings: Settings): boolean {
    if (asset.measured(settings)) return true;
    const { loader, character } = this;
    return (
      loader.blobStore.holds(asset) &&
      (loader.small || asset === this.asset || !!character?.movesetClips().includes(asset))
    );
  }

  /** Measures the rest of the character's clips under the present thresholds. */
  async measureAll(): Promise<void> {
    const { character, settings } = this;
    if (!character) return;
    await this.attempt("Measuring…", async () => {
      await this.loader.measure([{ character, settings }], this.busy);
      return null;
    });
  }

  /** Loads a clip's frames, as `asset.retargeted()` needs. False, with the error shown, if that failed. */
  async loadClip(asset: ClipAsset): Promise<boolean> {
    await this.loader.blobStore.load([asset.blob]).catch(this.fail);
    return this.loader.blobStore.holds(asset);
  }

  /** Called again when something that `show` waited for has arrived. */
  protected abstract refresh(): void;

  protected show(project: Project, folder: string, draft: Draft): void {
    const next = this.loader.select(project, folder, draft);
    // What is shown stays until all that its successor needs has arrived.
    if (typeof next === "function") this.wait(next);
    else ({ library: this.library, character: this.character, asset: this.asset } = next);
  }

  private wait(work: Wait): void {
    if (this.waiting) return;
    this.waiting = this.meanwhile(work)
      .finally(() => (this.waiting = undefined))
      .then(() => this.refresh());
    this.waiting.catch(this.fail);
  }

  /** Resolves once what was last asked for is shown. */
  protected async settled(): Promise<void> {
    while (this.waiting) await this.waiting;
  }
}
