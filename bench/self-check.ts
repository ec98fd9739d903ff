import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { assetPath } from "../harness/assets.ts";
import type { Submission } from "../harness/intake/submission.ts";
import { type Cost, folderWith, LABGRADE, labgrade, median, middle, run } from "./measure.ts";

const saved = ({ files: [{ path, text }] }: Submission): string => join(folderWith({ [path]: text }), path);

export function timeCheck(submission: Submission, flags: string[] = [], status = 0): Cost {
  const file = saved(submission);
  return median(() => run([process.execPath, LABGRADE, "check", file, ...flags], { status }));
}

/** The command behind the kit's `npm test`, without npm's own start-up. */
export function timeKitCheck({ files: [{ path, text }] }: Submission, flags: string[] = []): Cost {
  const cwd = folderWith();
  labgrade(["kit", cwd, "--language", extname(path).slice(1), ...flags]);
  writeFileSync(join(cwd, `lab${extname(path)}`), text);
  symlinkSync(assetPath("node_modules"), join(cwd, "node_modules"));
  const [, ...args] = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts.test.split(" ");
  return median(() => run([process.execPath, ...args], { cwd }));
}

/** Seconds from a save to the verdict. */
export async function timeWatch(submission: Submission): Promise<number> {
  const file = saved(submission);
  const watcher = spawn(process.execPath, [LABGRADE, "check", file, "--watch"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const verdict = async (): Promise<void> => {
    while (!String(await once(watcher.stdout, "data")).includes("Score"));
  };
  try {
    await verdict();
    const delays: number[] = [];
    for (let save = 0; save < 9; save++) {
      await setTimeout(500);
      const start = performance.now();
      appendFileSync(file, "\n");
      await verdict();
      delays.push((performance.now() - start) / 1000);
    }
    return middle(delays);
  } finally {
    watcher.kill();
  }
}
