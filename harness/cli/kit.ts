import type { KitForm } from "../kit/dialects.ts";
import { makeKit } from "../kit/make-kit.ts";
import { loadLab } from "../lab/load.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { say } from "./run.ts";

export async function runKit(
  dir: string,
  flags: { lab: string; language?: KitForm; python: string },
): Promise<void> {
  const python = pythonForOwnWork(flags.lab, flags.python);
  say(...(await makeKit(dir, loadLab(flags.lab), { ...flags, python })));
}
