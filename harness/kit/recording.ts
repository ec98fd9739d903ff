import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import type { Lab } from "../lab/lab.ts";
import type { Paper } from "../paper/paper.ts";
import { decode, encode } from "../sandbox/protocol.ts";
import type { Versions } from "../sandbox/python/versions.ts";
import type { Value } from "../values/shape.ts";
import type { KitLanguage } from "./dialects.ts";
import type { Files } from "./runtime.ts";

/** Relative to the kit's `.labgrade` folder. */
const RECORDING_FILE = "paper.json";

/** What a kit grades from, in place of the solution. */
export interface Recording {
  lab: Lab;
  language: KitLanguage;
  paper: Paper;
  /** What the course grades Python with. */
  versions: Versions;
}

/** As `writePaper` writes, keeping NaN and the infinities. */
export const recordingFile = (recording: Recording): Files => ({
  [RECORDING_FILE]: encode(recording as unknown as Value),
});

/** Inside a kit, where given/ lies beside the recording. */
export function readRecording(): Recording {
  const text = readFileSync(assetPath(RECORDING_FILE), "utf8");
  const { lab, ...rest } = decode(text, Number.POSITIVE_INFINITY) as Recording;
  const folder = lab.folder && { ...lab.folder, path: assetPath(".") };
  return { ...rest, lab: { ...lab, folder } };
}
