import type { BlobRef } from "../../loaders/bake/baked-file.ts";
import { formatNames } from "../../loaders/bake/formats.ts";
import { isSidecarFile } from "../../loaders/scene/file-types.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { characterNames } from "../../project/library/identity.ts";
import { type Library, type LibraryPlan, pickCharacter, planLibrary } from "../../project/library/library.ts";
import { MeasurementCache, type MeasurementList } from "../../project/library/measurement-cache.ts";
import { openBake, type StoredBake } from "../../project/library/stored.ts";
import type { Subject } from "../../project/library/subject.ts";
import { isSmall, type SiteBake, structureKey, unpackSite } from "../../project/site.ts";
import type { Say } from "../jobs/web-jobs.ts";
import { BlobStore } from "./blob-store.ts";
import { bakeDropped, type Dropped, readableFiles } from "./dropped.ts";
import { keep, recall } from "./kept.ts";
import { type Measured, measureInWorkers } from "./measured.ts";

/** The part of Framework's FileAttachment that is used here. */
export interface Attachment {
  href: string;
  arrayBuffer(): Promise<ArrayBuffer>;
  json(): Promise<unknown>;
}

export interface Selection {
  library: Library;
  character?: Character;
  asset?: ClipAsset;
}

/** What must be done before asking again. */
export type Wait = (say: Say) => Promise<void>;

/** Up to this many clips are measured sooner on the page's own thread than workers would start. */
const FEW = 8;

/** The site's and the dropped files' clips as one library, with frames and measurements brought in as they are needed. */
export class Loader {
  readonly blobStore = new BlobStore();
  dropped?: Dropped;
  /** Whether every clip's frames are loaded, and so can be measured at any time. */
  small = true;
  /** Goes up whenever measurements arrive. */
  measurings = 0;
  private readonly measurements = new MeasurementCache();
  private site?: Omit<SiteBake, "measurements" | "blobs">;
  private id = "";
  private href?: string;
  private built?: { key: string; plan: LibraryPlan; ready?: true };

  /** Takes data/bake.bin, and says what is new in it. */
  async open(attachment: Attachment): Promise<"clips" | "measurements" | null> {
    if (attachment.href === this.href) return null;
    const { measurements, blobs, ...site } = unpackSite(new Uint8Array(await attachment.arrayBuffer()));
    this.href = attachment.href;
    this.blobStore.base = new URL(attachment.href, document.baseURI).href;
    this.blobStore.add(blobs);
    this.addMeasurements(measurements);
    if (site.version === this.site?.version) return "measurements";
    [this.site, this.built] = [site, undefined];
    return "clips";
  }

  /** Takes up what earlier pages dropped and measured. Files that other code baked are given back, to be dropped again. */
  async recall(id: string): Promise<Dropped["files"] | undefined> {
    this.id = id;
    const [dropped, measured] = await Promise.all([recall<Dropped>(id), recall<Measured>(`${id}:measured`)]);
    if (measured && measured.code === this.site?.code) this.measurements.add(measured.measurements);
    if (dropped?.code !== this.site?.code) return dropped?.files;
    this.setDropped(dropped);
  }

  /** Gives the number of dropped files that are now baked. */
  async drop(added: Dropped["files"], project: Project, say: Say): Promise<number> {
    const names = [...added.keys()];
    const readable = await readableFiles(added);
    if (names.length > 0 && readable.size === 0 && !(this.dropped && names.some(isSidecarFile)))
      throw new Error(`${names.slice(0, 3).join(", ")}: not an ${formatNames()} file.`);
    const files = new Map([...(this.dropped?.files ?? []), ...added]);
    const bakes = await bakeDropped(files, project, this.dropped, say);
    this.setDropped({ files, bakes, code: this.site?.code ?? "", measurements: [] });
    return [...bakes.values()].filter(({ bake }) => bake.files.length > 0).length;
  }

  setDropped(dropped: Dropped | undefined): void {
    [this.dropped, this.built] = [dropped, undefined];
    this.blobStore.dropped = new Map([...(dropped?.bakes.values() ?? [])].flatMap(({ blobs }) => [...blobs]));
    this.measurements.add(dropped?.measurements ?? []);
  }

  keep(): Promise<void> {
    return keep(this.id, this.dropped && { ...this.dropped, measurements: this.measurements.list() });
  }

  /** The library, the character and the clip to show, if all that they need is here. */
  select(project: Project, folder: string, wanted: { character?: string; clip?: string }): Selection | Wait {
    const key = structureKey(project);
    const renames = ({ characters, groups }: LibraryPlan): boolean =>
      characterNames(groups, project, folder).some((name, i) => name !== characters[i].name);
    if (this.built?.key !== key || renames(this.built.plan)) {
      const bake = this.merged();
      this.small = isSmall(bake.files);
      this.built = { key, plan: planLibrary(openBake(bake, this.blobStore.read), project, folder, this.measurements) };
    }
    const wait = this.built.ready ? null : this.forRoles(this.built.plan);
    if (wait) return wait;
    this.built.ready = true;
    const library = this.built.plan.finish();
    const chosen = library.characters.find(({ name }) => name.toLowerCase() === wanted.character?.toLowerCase());
    const character = chosen ?? pickCharacter(library, project);
    if (!character) return { library };
    const { walk, run } = character.roles();
    const asset = character.assets.find(({ id }) => id === wanted.clip) ?? walk ?? run ?? character.assets.at(0);
    const blobs = [asset, ...character.movesetClips()].map((each) => each?.blob);
    return this.loading([character.body.stored?.mesh?.blob, ...blobs]) ?? { library, character, asset };
  }

  /** Measures whatever is not yet, without keeping its frames. */
  async measure(subjects: readonly Subject[], say: Say): Promise<void> {
    const measurements = await measureInWorkers(subjects, this.blobStore, say);
    if (measurements.length === 0) return;
    this.addMeasurements(measurements);
    // Where they cannot be kept, they are only measured again.
    await keep(`${this.id}:measured`, { code: this.site?.code, measurements } satisfies Measured).catch(() => {});
  }

  private addMeasurements(list: MeasurementList): void {
    this.measurements.add(list);
    this.measurings++;
  }

  /** Roles need every clip measured, or else its frames. */
  private forRoles({ characters }: LibraryPlan): Wait | null {
    const needed = characters.flatMap(({ assets }) => assets.filter((asset) => this.small || !asset.measured()));
    if (this.small || needed.length <= FEW) return this.loading(needed.map(({ blob }) => blob));
    const subjects = characters.map((character) => ({ character, settings: {} }));
    return (say) => this.measure(subjects, say);
  }

  private loading(blobs: (BlobRef | undefined)[]): Wait | null {
    return blobs.every((blob) => this.blobStore.holds({ blob })) ? null : () => this.blobStore.load(blobs);
  }

  /** A dropped file takes the place of the site's file of that name. */
  private merged(): StoredBake {
    const stays = ({ file }: { file: string }): boolean => !this.dropped?.files.has(file);
    const { files = [], problems = [], cast } = this.site?.bake ?? {};
    const dropped = [...(this.dropped?.bakes.values() ?? [])].map(({ bake }) => bake);
    return {
      files: [...files.filter(stays), ...dropped.flatMap((bake) => bake.files)],
      problems: [...problems.filter(stays), ...dropped.flatMap((bake) => bake.problems)],
      cast,
    };
  }
}
