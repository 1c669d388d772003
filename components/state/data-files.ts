import { signal } from "@preact/signals-core";
import type { Attachment } from "../loading/site-bakes.ts";

/** data/tables.zip and data/inputs.json, as a note's page hands them over. Each is fetched only if a cell reads it. */
export const dataFiles = signal<{ tables: Attachment; inputs: Attachment } | undefined>(undefined);
