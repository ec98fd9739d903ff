import { Command, Option } from "commander";
import { KIT_FORMS, type KitForm } from "../kit/dialects.ts";
import { terminalText } from "../reports/escape.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { labOption, pythonOption } from "./options.ts";

export function kitCommand(): Command {
  return new Command("kit")
    .description("write the students' starter repository, or update one")
    .argument("<dir>", "the folder to write")
    .addOption(labOption())
    .addOption(
      new Option("--language <language>", "the stubs' language (default: the solution's, else ts)").choices(
        KIT_FORMS,
      ),
    )
    .addOption(pythonOption())
    .action(async (dir: string, flags: { lab: string; language?: KitForm; python: string }) => {
      const { loadLab } = await import("../lab/load.ts");
      const { makeKit } = await import("../kit/make-kit.ts");
      const lines = await makeKit(dir, loadLab(flags.lab), {
        ...flags,
        python: pythonForOwnWork(flags.lab, flags.python),
      });
      console.log(terminalText(lines.join("\n")));
    });
}
