import { type DeskOptions, openDesk } from "../desk/open-desk.ts";
import { terminalText } from "../reports/escape.ts";
import { EXIT } from "./run.ts";

export async function review(outDir: string, options: DeskOptions): Promise<void> {
  const desk = await openDesk(outDir, { ...options, onUpdate: (text) => process.stdout.write(text) });
  const stopped = new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(signal, stop);
  });
  process.stdout.write(
    `The marking desk is at\n\n  ${desk.address}\n\nEach entry is saved as you make it. Ctrl-C stops the desk.\n`,
  );
  await stopped;
  const problem = await desk.close();
  process.stdout.write(
    problem
      ? terminalText(`Your entries are saved, but the reports are behind them. ${problem}\n`)
      : "The pages and results are up to date.\n",
  );
  if (problem) process.exitCode = EXIT.error;
}
