import type { Paper } from "../paper/paper.ts";
import type { Versions } from "../sandbox/python/versions.ts";
import type { Lab } from "../scoring/lab.ts";
import type { KitLanguage } from "./dialects.ts";

/** Relative to the kit's `.labgrade` folder. */
export const RECORDING_FILE = "paper.json";

/** What a kit grades from, in place of the reference. */
export interface Recording {
  lab: Lab;
  language: KitLanguage;
  paper: Paper;
  /** What the course grades Python with. */
  versions: Versions;
}
