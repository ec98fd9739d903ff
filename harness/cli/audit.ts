import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import type { AuditOptions, Subject } from "../audit/audit.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { labOption, parseCount, pythonOption, unconfinedOption } from "./options.ts";
import { EXIT } from "./run.ts";

interface AuditFlags
  extends Pick<AuditOptions, "subjects" | "match" | "right" | "wrong" | "jobs" | "python"> {
  lab: string;
  seed: string;
  seeds: number;
  format: "text" | "json";
  unconfined?: boolean;
}

const SUBJECTS: Subject[] = ["right", "wrong", "catalogue", "mutants"];

export function auditCommand(): Command {
  return new Command("audit")
    .description("measure a lab's false fails, misses and diagnoses")
    .addOption(labOption())
    .option("--seeds <count>", "how many papers to set", parseCount, 2)
    .option("--seed <prefix>", "the papers' seeds are <prefix>-1, <prefix>-2, …", "audit")
    .addOption(
      new Option(
        "--subjects <kinds...>",
        "what to grade (default: all, but no mutants of a built-in lab)",
      ).choices(SUBJECTS),
    )
    .option("--right <folder>", "grade these right submissions in place of the lab's")
    .option("--wrong <folder>", "grade these wrong submissions in place of the lab's")
    .option("--match <pattern>", "only the fixtures whose names match", (pattern) => new RegExp(pattern))
    .option("--jobs <count>", "submissions to grade at once", parseCount, availableParallelism())
    .addOption(new Option("--format <format>").choices(["text", "json"]).default("text"))
    .addOption(pythonOption())
    .addOption(unconfinedOption())
    .action(runAudit);
}

async function runAudit({ format, seed, unconfined = false, ...flags }: AuditFlags): Promise<void> {
  const { audit } = await import("../audit/audit.ts");
  const { formatAudit, isClean } = await import("../audit/summary.ts");
  const { loadLab } = await import("../lab/load.ts");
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
