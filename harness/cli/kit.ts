import { Command, Option } from "commander";
import { KIT_LANGUAGES, type KitLanguage } from "../kit/dialects.ts";
import { terminalText } from "../reports/escape.ts";
import { labOption } from "./options.ts";

export function kitCommand(): Command {
  return new Command("kit")
    .description("write the students' starter repository, or update one")
    .argument("<dir>", "the folder to write")
    .addOption(labOption())
    .addOption(
      new Option("--language <language>", "the stubs' language").choices(KIT_LANGUAGES).default("ts"),
    )
    .action(async (dir: string, flags: { lab: string; language: KitLanguage }) => {
      const { loadLab } = await import("../scoring/lab-file.ts");
      const { writeKit } = await import("../kit/write-kit.ts");
      const lab = loadLab(flags.lab);
      const edited = writeKit(dir, lab, flags.language);
      const lines = [
        `Wrote the kit for ${lab.name} to ${dir}.`,
        ...edited.map((path) => `Kept ${path}, which has been edited. Remove it to have it written again.`),
        `Students follow README.md, fill in lab.${flags.language} and check it with npm test.`,
      ];
      console.log(terminalText(lines.join("\n")));
    });
}
