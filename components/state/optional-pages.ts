import { PlugPoint } from "../../core/plug-point.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Library } from "../../project/library/library.ts";

export interface OptionalPage {
  name: string;
  path: string;
  /** Whether the navigation lists it. The page is always built, and says what it lacks if it is visited anyway. */
  applies(library: Library, project: Project): boolean;
}

/** The section of the navigation that follows the clip workflow's pages. */
export const OPTIONAL_PAGES = new PlugPoint<OptionalPage>("pages");
