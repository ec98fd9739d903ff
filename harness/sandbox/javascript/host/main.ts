import type { LoadRequest, RunRequest } from "../../protocol.ts";
import { type Code, HOOKS, STUCK_EXIT_CODE } from "../code.ts";
import { Caller } from "./calls.ts";
import { receive, send } from "./channel.ts";
import { type Module, Modules } from "./modules.ts";
import { Packages } from "./packages.ts";
import { Rewrites } from "./rewrites.ts";
import { exit } from "./runtime.ts";
import { Scenarios } from "./scenarios.ts";
import { findSlots, findStep, type Slot } from "./steps.ts";
import { keepReplaceable } from "./surroundings/freezing.ts";
import { setGivenFiles } from "./surroundings/given-files.ts";
import { prepareGlobals } from "./surroundings/globals.ts";
import { setPrintBudget } from "./surroundings/printing.ts";
import { settle } from "./surroundings/timers.ts";
import { TopLevel } from "./top-level.ts";
import { takeMatricesFrom } from "./values/matrices.ts";
import { rememberClass } from "./values/mould.ts";

function runEntries(paths: string[], modules: Modules, topLevel: TopLevel): Module[] {
  const entries = paths.map((path) => {
    const entry = modules.load(path);
    if (!entry.running) topLevel.enterLeftovers();
    // The parent passes over the statement that is waiting, in a new process.
    if (settle(entry.running ?? Promise.resolve()).state !== "fulfilled") exit(STUCK_EXIT_CODE);
    return entry;
  });
  topLevel.finish();
  return entries;
}

function load(request: LoadRequest<Code>): Caller {
  const { code, signatures } = request;
  setPrintBudget(request.printBudget);
  setGivenFiles(request.given);
  const topLevel = new TopLevel(request);
  const packages = new Packages(code.libraries, request.forbidden);
  takeMatricesFrom(packages);
  const modules = new Modules(code.files, packages, topLevel);
  keepReplaceable(signatures.map(({ name }) => name));
  const entries = runEntries(code.entries, modules, topLevel);
  keepReplaceable([]);

  const others = [...modules.loaded.values()].filter((module) => !entries.includes(module));
  const slots = findSlots(entries, others, (value) => packages.owns(value));
  for (const { value } of slots) rememberClass(value);
  const steps = new Map<string, Slot>();
  for (const { name, form } of signatures) {
    const slot = form === "variable" ? undefined : findStep(slots, name);
    if (slot) steps.set(name, slot);
  }
  const scenarios = new Scenarios(modules, code.entries[0], steps);
  const variables = signatures.filter(({ name, form }) => form === "variable" && name in scenarios.work);

  const { syntaxErrors } = modules;
  // Among several entries, one that is broken does not take the others' steps with it.
  const failure = entries.length === 1 || steps.size === 0 ? syntaxErrors[0] : undefined;
  const names = slots
    .map(({ name }) => name)
    .filter((name) => name && name !== "default" && !name.startsWith(HOOKS));
  const caller = new Caller(steps, slots, signatures, scenarios, new Rewrites(modules, slots));
  send({
    type: "loaded",
    steps: [...steps.keys(), ...variables.map(({ name }) => name)],
    functionNames: [...new Set(names)],
    notes: [...syntaxErrors, ...topLevel.notes],
    failure,
  });
  return caller;
}

function serve(): never {
  prepareGlobals();
  send({ type: "ready", confined: true });
  const caller = load(receive<LoadRequest<Code>>());
  for (;;) caller.run(receive<RunRequest>());
}

serve();
