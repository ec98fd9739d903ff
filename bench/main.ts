import { cpus, totalmem } from "node:os";
import { Argument, Command } from "commander";
import { parseCount } from "../harness/cli/options.ts";
import { benchCells } from "./cells.ts";
import { benchCommands, benchLabs } from "./commands.ts";
import { benchDesk } from "./desk.ts";
import { benchEndurance, benchScale } from "./endurance.ts";
import { benchFigures } from "./figures.ts";
import { benchLeaks, benchLeaksAtScale } from "./leaks.ts";
import { benchNotebooks } from "./notebooks.ts";
import { benchOwnLabs } from "./own-labs.ts";
import { benchScikitLearn } from "./scikit-learn.ts";
import { benchMixes, benchPeers } from "./targets.ts";

interface Flags {
  nbgrader?: string;
  programs?: string;
  size: number;
  spin: boolean;
}

const PARTS: Record<string, (flags: Flags) => void | Promise<void>> = {
  peers: ({ nbgrader }) => benchPeers(nbgrader),
  "own-labs": ({ nbgrader }) => benchOwnLabs(nbgrader),
  figures: ({ nbgrader }) => benchFigures(nbgrader),
  leaks: ({ programs }) => benchLeaks(programs),
  "leaks-at-scale": benchLeaksAtScale,
  cells: ({ nbgrader }) => benchCells(nbgrader),
  mixes: benchMixes,
  "scikit-learn": benchScikitLearn,
  labs: benchLabs,
  commands: benchCommands,
  desk: benchDesk,
  notebooks: benchNotebooks,
  scale: ({ size }) => benchScale(size),
  endurance: ({ size, spin }) => benchEndurance(size, spin ? cpus().length : 0),
};

await new Command("bench")
  .addArgument(new Argument("[parts...]").choices(Object.keys(PARTS)).default(["peers"]))
  .option("--nbgrader <path>", "nbgrader's executable, to time it in the same run")
  .option("--programs <folder>", "in leaks, other programs, in clean/ and leaky/")
  .option("--size <count>", "of the large class in scale and endurance", parseCount, 10_000)
  .option("--no-spin", "in endurance, when other work already keeps every core busy")
  .action(async (parts: string[], flags: Flags) => {
    const memory = Math.round(totalmem() / 2 ** 30);
    console.log(
      `${cpus().length} × ${cpus()[0].model}, ${memory} GiB, ${process.platform}, Node ${process.version}\n`,
    );
    for (const part of parts) await PARTS[part](flags);
  })
  .parseAsync();
