import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { assetPath } from "../harness/assets.ts";

export const LABGRADE = assetPath("dist/labgrade.js");

export interface Cost {
  wall: number;
  /** Of the whole machine, so that no grandchild is missed. It needs a machine that is otherwise idle. */
  cpu: number;
}

const busySeconds = (): number =>
  cpus().reduce((total, { times }) => total + times.user + times.nice + times.sys, 0) / 1000;

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The exit code that the command must give. */
  status?: number;
}

export function run(
  [command, ...args]: string[],
  { status = 0, ...options }: RunOptions = {},
): Cost & { stdout: string; stderr: string } {
  const [wall, cpu] = [performance.now(), busySeconds()];
  const ended = spawnSync(command, args, { ...options, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (ended.status !== status) {
    throw new Error(
      `${command} ${args.join(" ")} gave ${ended.error ?? ended.status}:\n${ended.stdout}${ended.stderr}`,
    );
  }
  const { stdout, stderr } = ended;
  return { wall: (performance.now() - wall) / 1000, cpu: busySeconds() - cpu, stdout, stderr };
}

const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** `peakMegabytes` is the parent's resident memory. */
export function labgrade(args: string[], options?: RunOptions): Cost & { peakMegabytes: number } {
  const { wall, cpu, stderr } = run([process.execPath, "--import", REPORT_PEAK, LABGRADE, ...args], options);
  return { wall, cpu, peakMegabytes: Number(/peak (\d+)\s*$/.exec(stderr)?.[1]) / 1024 };
}

export const middle = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export function median(measure: () => Cost, runs = 7): Cost {
  const costs = Array.from({ length: runs }, measure);
  return { wall: middle(costs.map(({ wall }) => wall)), cpu: middle(costs.map(({ cpu }) => cpu)) };
}

/** The cost of each further submission, with start-up taken out. */
export function marginal(measure: (size: number) => Cost, small: number, large: number): Cost {
  const [few, many] = [measure(small), measure(large)];
  return { wall: (many.wall - few.wall) / (large - small), cpu: (many.cpu - few.cpu) / (large - small) };
}

const scratch = mkdtempSync(join(tmpdir(), "labgrade-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder that holds these files, and is removed at exit. */
export function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(scratch, "run-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function report(measure: string, figure: string): void {
  console.log(`${measure.padEnd(62)}${figure}`);
}

export const seconds = ({ wall, cpu }: Cost): string => `${wall.toFixed(3)} s wall, ${cpu.toFixed(3)} s CPU`;

export const times = (ratio: number): string => `${ratio.toFixed(2)}×`;
