import { TestRunner } from "vitest";

type Systems = NodeJS.Platform | NodeJS.Platform[];

/** For `skipIf`: whether this is one of the systems where a test cannot run. Says what is skipped, and why. */
export function notOn(systems: Systems, reason: string): boolean {
  const skips = [systems].flat().includes(process.platform);
  if (skips) process.stderr.write(`Skipping a test on ${process.platform}: ${reason}.\n`);
  return skips;
}

/** The same, from inside a test or its helpers. */
export function skipOn(systems: Systems, reason: string): void {
  if (notOn(systems, reason)) TestRunner.getCurrentTest()?.context.skip(reason);
}
