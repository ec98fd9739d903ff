import { type LabFolder, readGiven } from "../lab/folder.ts";
import type { Lab } from "../lab/lab.ts";
import type { Panel } from "../paper/course.ts";
import { ownJudges } from "./judges.ts";
import { leaksJudge } from "./program-judges.ts";
import { type Machine, Workshop } from "./workshop.ts";

export type OwnLab = Lab & { folder: LabFolder };

/** What reads the papers of an instructor's lab. Of its folder, it needs only given/. */
export function ownPanel(lab: OwnLab, machine: Machine, shared?: () => Workshop | undefined): Panel {
  const given = readGiven(lab.folder.path);
  let workshop: Workshop | undefined;
  const workshopNow = (): Workshop => {
    workshop ??= shared?.() ?? new Workshop(lab, machine, given);
    return workshop;
  };
  return {
    given,
    judges: { ...ownJudges(workshopNow), leaks: leaksJudge(given) },
    close: async () => workshop?.close(),
  };
}
