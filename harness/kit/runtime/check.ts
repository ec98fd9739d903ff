import { assetPath } from "../../assets.ts";
import { type CheckFlags, checkCommand } from "../../cli/check.ts";
import { runProgram } from "../../cli/run.ts";

const name = process.env.LABGRADE_COMMAND ?? "npm test --";

const command = checkCommand(async ({ python }: CheckFlags) => {
  // Loaded only now, while Python starts.
  const { openKit } = await import("./open-kit.ts");
  return { ...(await openKit(python)), page: assetPath("../feedback.html"), command: name };
});

await runProgram(command.name(name));
