import { Command, Option } from "commander";
import { KIT_LANGUAGES, type KitLanguage } from "../kit/dialects.ts";
import { terminalText } from "../reports/escape.ts";
import { labOption, pythonOption } from "./options.ts";

export function kitCommand(): Command {
  return new Command("kit")
    .description("write the students' starter repository, or update one")
    .argument("<dir>", "the folder to write")
    .addOption(labOption())
    .addOption(
      new Option("--language <language>", "the stubs' language").choices(KIT_LANGUAGES).default("ts"),
    )
    .addOption(pythonOption())
    .action(async (dir: string, flags: { lab: string; language: KitLanguage; python: string }) => {
      const { loadLab } = await import("../scoring/lab-file.ts");
      const { writeKit } = await import("../kit/write-kit.ts");
      const { describeVersions } = await import("../kit/course-versions.ts");
      const { pythonVersions } = await import("../sandbox/python/versions.ts");
      const lab = loadLab(flags.lab);
      const versions = flags.language === "py" ? pythonVersions(flags.python, lab.allowedImports) : undefined;
      const edited = writeKit(dir, lab, flags.language, versions);
      const named = versions?.python
        ? `It says that the course grades with ${describeVersions(versions)}.`
        : `It names no versions, since ${flags.python} could not be run.`;
      const lines = [
        `Wrote the kit for ${lab.name} to ${dir}.`,
        ...(versions ? [`${named} To name those of another Python, give --python.`] : []),
        ...edited.map((path) => `Kept ${path}, which has been edited. Remove it to have it written again.`),
        `Students follow README.md, fill in lab.${flags.language} and check it with npm test.`,
      ];
      console.log(terminalText(lines.join("\n")));
    });
}
