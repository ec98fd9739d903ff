import { assetPath } from "../assets.ts";
import { type CheckFlags, checkCommand } from "../cli/check.ts";
import { runProgram } from "../cli/run.ts";
import { createGrader } from "../judging/grader.ts";
import { openPanel } from "../judging/open-panel.ts";
import { comparingVersions } from "./course-versions.ts";
import { DIALECTS } from "./dialects.ts";
import { readRecording } from "./recording.ts";

// The self-check inside a kit. Nothing that it imports may lead to the reference.
const command = checkCommand(async ({ python }: CheckFlags) => {
  const { lab, language, paper, versions } = readRecording();
  // A kit runs its owner's code, so it goes on where Python cannot be confined.
  const grader = comparingVersions(
    createGrader({
      lab,
      paper,
      panel: await openPanel(lab, { python, allowUnconfined: true }),
      python,
      allowUnconfined: true,
    }),
    versions,
    python,
  );
  return {
    lab,
    grader,
    page: assetPath("../feedback.html"),
    spell: paper.own ? undefined : DIALECTS[language].name,
  };
});

await runProgram(command.name("npm test --"));
