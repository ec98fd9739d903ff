import type { Paper } from "../../properties/paper.ts";
import type { Lab } from "../scoring/lab.ts";

/** Relative to the kit's `.labgrade` folder. */
export const RECORDING_FILE = "paper.json";

/** What a kit grades from, in place of the reference. */
export interface Recording {
  lab: Lab;
  paper: Paper;
}
