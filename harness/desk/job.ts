// The process that `Publisher` starts.

import { messageOf } from "../errors.ts";
import { readOutput } from "../grade/output.ts";

const [outDir, unconfined] = process.argv.slice(2);

// Ctrl-C may have ended a student's process too, so nothing more may be judged or saved.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(signal, () => process.exit(1));

await readOutput(outDir, { forDesk: { unconfined: unconfined === "true" } }).catch((error: unknown) => {
  process.stderr.write(messageOf(error));
  process.exitCode = 1;
});
