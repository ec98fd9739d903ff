import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "../../intake/submission.ts";
import { assetFiles, type Files, jsonFile, runtimeFiles, under, zipOf } from "../../kit/files.ts";
import { librariesOf, requirementsFor, SANDBOX_PROGRAMS, versionsOf } from "../../kit/manifest.ts";
import { filesUnder, readFolder } from "../../lab/folder.ts";
import type { Lab } from "../../lab/lab.ts";
import { gradescopeError } from "../gradescope.ts";
import { type AutograderSettings, LAB_FOLDER, SETTINGS_FILE } from "./settings.ts";

/** The zip that Gradescope builds its image from. It holds the reference and the secret. */
export function autograderArchive(settings: AutograderSettings): Promise<Buffer> {
  const scripts = assetFiles("templates/gradescope", ".");
  const { lab, files: labFiles, code } = travelling(settings.lab);
  const files = {
    ...labFiles,
    ...scripts,
    ...runtimeFiles("autograder"),
    ...assetFiles("templates/feedback"),
    [SETTINGS_FILE]: jsonFile({ ...settings, lab }),
    "package.json": jsonFile({ private: true, type: "module", dependencies: versionsOf(SANDBOX_PROGRAMS) }),
    "requirements.txt": requirementsFor(librariesOf(lab, code)),
    "unfinished.json": jsonFile(gradescopeError("It was stopped before it finished.")),
  };
  return zipOf(files, (path) => ({ mode: path in scripts ? 0o100755 : 0o100644 }));
}

/** An instructor's lab as it lies in the zip: all that sets its paper, wherever the solution was kept. */
function travelling(lab: Lab): { lab: Lab; files: Files; code: SourceFile[] } {
  const { folder } = lab;
  if (!folder) return { lab, files: {}, code: [] };
  const { solution, checks, mistakes, given } = readFolder(folder);
  const code = [
    ...solution.map(({ path, text }) => ({ path: `solution/${path}`, text })),
    ...(checks ? [checks] : []),
    ...mistakes.values(),
  ];
  const right = join(folder.path, "right");
  const files = Object.fromEntries([
    ...code.map(({ path, text }) => [path, text]),
    ...given.map(({ path, bytes }) => [`given/${path}`, Buffer.from(bytes)]),
    ...filesUnder(right).map((path) => [`right/${path}`, readFileSync(join(right, path))]),
  ]);
  const [first] = solution;
  const moved = first && (folder.solution?.endsWith(first.path) ? `solution/${first.path}` : "solution");
  return {
    lab: { ...lab, folder: { ...folder, path: LAB_FOLDER, file: "lab.json", solution: moved } },
    files: under(LAB_FOLDER, files),
    code,
  };
}
