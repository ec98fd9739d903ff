import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { jsonFile, librariesOf, requirementsFor, SANDBOX_PROGRAMS, versionsOf } from "../../kit/manifest.ts";
import { assetFiles, runtimeFiles } from "../../kit/runtime.ts";
import { gradescopeError } from "../gradescope.ts";
import { travelling } from "./lab-files.ts";
import { type AutograderSettings, SETTINGS_FILE } from "./settings.ts";

/** The zip that Gradescope builds its image from. It holds the reference and the secret. */
export function autograderArchive(settings: AutograderSettings): Promise<Buffer> {
  const scripts = assetFiles("templates/gradescope", ".");
  const { lab, files: labFiles, sources } = travelling(settings.lab);
  const files = {
    ...labFiles,
    ...scripts,
    ...runtimeFiles("autograder"),
    ...assetFiles("templates/feedback"),
    [SETTINGS_FILE]: jsonFile({ ...settings, lab }),
    "package.json": jsonFile({ private: true, type: "module", dependencies: versionsOf(SANDBOX_PROGRAMS) }),
    "requirements.txt": requirementsFor(librariesOf(lab, sources)),
    "unfinished.json": jsonFile(gradescopeError("It was stopped before it finished.")),
  };
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(content), path, { mode: path in scripts ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
