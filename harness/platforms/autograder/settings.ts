import type { Lab } from "../../scoring/lab.ts";
import type { HiddenVisibility } from "../visibility.ts";

export const SETTINGS_FILE = "autograder.json";

/** What `export gradescope` tells the autograder. Only staff can download the zip that holds it. */
export interface AutograderSettings {
  lab: Lab;
  /** Every attempt's seed is derived from it. */
  secret: string;
  hiddenVisibility: HiddenVisibility;
  allowUnconfined: boolean;
}
