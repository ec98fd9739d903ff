import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";

/** What the operating system says of a process. */
export interface Usage {
  cpuSeconds: number;
  residentBytes: number;
  /** False when it is waiting for a core or a disk, or has been stopped from outside. */
  mayBeAsleep: boolean;
}

export interface Meter {
  /** As short as the cost of one reading allows. */
  intervalSeconds: number;
  /** Rejects when the process has ended. */
  read(pid: number): Promise<Usage>;
}

const run = promisify(execFile);
const LINUX_TICKS_PER_SECOND = 100;

const linux: Meter = {
  intervalSeconds: 0.025,
  async read(pid) {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const kibibytes = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1] ?? 0;
    return {
      cpuSeconds: (Number(fields[10]) + Number(fields[11])) / LINUX_TICKS_PER_SECOND,
      residentBytes: Number(kibibytes) * 1024,
      mayBeAsleep: state === "S",
    };
  },
};

const posix: Meter = {
  intervalSeconds: 0.2,
  async read(pid) {
    const { stdout } = await run("/bin/ps", ["-o", "time=", "-o", "rss=", "-o", "state=", "-p", `${pid}`]);
    const [time, kibibytes, state] = stdout.trim().split(/\s+/);
    return {
      cpuSeconds: time.split(":").reduce((total, part) => total * 60 + Number.parseFloat(part), 0),
      residentBytes: Number(kibibytes) * 1024,
      mayBeAsleep: /^[SI]/.test(state),
    };
  },
};

const windows: Meter = {
  intervalSeconds: 1,
  async read(pid) {
    const script = `$p = Get-Process -Id ${pid} -ErrorAction Stop; $p.TotalProcessorTime.Ticks; $p.WorkingSet64`;
    const { stdout } = await run("powershell.exe", ["-NoProfile", "-Command", script], { windowsHide: true });
    const [ticks, residentBytes] = stdout.trim().split(/\s+/).map(Number);
    return { cpuSeconds: ticks / 1e7, residentBytes, mayBeAsleep: true };
  },
};

export function meterFor(platform: NodeJS.Platform): Meter {
  if (platform === "linux") return linux;
  return platform === "win32" ? windows : posix;
}
