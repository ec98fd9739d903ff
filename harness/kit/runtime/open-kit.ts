import { createGrader, type Grader } from "../../graders/grader.ts";
import { openPanel } from "../../graders/open-panel.ts";
import type { Panel } from "../../paper/course.ts";
import { comparingVersions } from "../course-versions.ts";
import { DIALECTS } from "../dialects.ts";
import { type Recording, readRecording } from "../recording.ts";

export interface OpenKit extends Recording {
  grader: Grader;
  panel: Panel;
  /** A step's name as the stubs spell it. */
  spell(name: string): string;
}

/** From inside a kit. Nothing that this imports may lead to the reference. */
export async function openKit(python: string): Promise<OpenKit> {
  const recording = readRecording();
  const { lab, language, paper, versions } = recording;
  // A kit runs its owner's code, so it goes on where Python cannot be confined.
  const machine = { python, allowUnconfined: true };
  const panel = await openPanel(lab, machine);
  const grader = comparingVersions(createGrader({ lab, paper, panel, ...machine }), versions, python);
  return { ...recording, grader, panel, spell: paper.own ? String : DIALECTS[language].name };
}
