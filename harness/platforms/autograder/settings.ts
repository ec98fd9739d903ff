import type { Lab } from "../../lab/lab.ts";
import type { HiddenVisibility } from "../visibility.ts";

export const SETTINGS_FILE = "autograder.json";
/** Where an instructor's lab lies in the zip. */
export const LAB_FOLDER = "lab";

/** What `export gradescope` tells the autograder. Only staff can download the zip that holds it. */
export interface AutograderSettings {
  lab: Lab;
  /** Every attempt's seed is derived from it. */
  secret: string;
  hiddenVisibility: HiddenVisibility;
  allowUnconfined: boolean;
}
