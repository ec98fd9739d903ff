import { type AuditOptions, audit } from "../audit/audit.ts";
import { formatAudit, isClean } from "../audit/summary.ts";
import { loadLab } from "../lab/load.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { EXIT } from "./run.ts";

interface AuditFlags
  extends Pick<AuditOptions, "subjects" | "match" | "right" | "wrong" | "jobs" | "python"> {
  lab: string;
  seed: string;
  seeds: number;
  format: "text" | "json";
  unconfined?: boolean;
}

export async function runAudit({ format, seed, unconfined = false, ...flags }: AuditFlags): Promise<void> {
  const seeds = Array.from({ length: flags.seeds }, (_, i) => `${seed}-${i + 1}`);
  const python = pythonForOwnWork(flags.lab, flags.python);
  const found = await audit({
    ...flags,
    python,
    lab: loadLab(flags.lab),
    seeds,
    allowUnconfined: unconfined,
  });
  process.stdout.write(format === "json" ? `${JSON.stringify(found, null, 2)}\n` : formatAudit(found));
  process.exitCode = isClean(found) ? EXIT.success : EXIT.belowGate;
}
