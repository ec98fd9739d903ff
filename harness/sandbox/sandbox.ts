import { GraderError } from "../errors.ts";
import type { Language } from "../intake/submission.ts";
import type { Sandbox, SandboxOptions } from "./contract.ts";
import type { Launcher } from "./launcher.ts";
import { LIMITS } from "./limits.ts";
import { Loader } from "./loader.ts";
import { Runner } from "./runner.ts";
import { ProgramSession } from "./session.ts";

/** Imported on first use, so that a class in one language needs nothing of the other. */
const LAUNCHERS: Record<Language, (options: SandboxOptions) => Promise<Launcher>> = {
  javascript: async () => (await import("./javascript/launcher.ts")).createJavaScriptLauncher(),
  python: async (options) => (await import("./python/launcher.ts")).createPythonLauncher(options),
};

export function createSandbox(options: SandboxOptions): Sandbox {
  const large = options.given?.find(({ bytes }) => bytes.length > LIMITS.givenFileBytes);
  if (large) {
    throw new GraderError(
      `given/${large.path} is over the limit of ${LIMITS.givenFileBytes / 2 ** 20} MB for one file. ` +
        "Compress it, or give a sample of its rows.",
    );
  }
  const launchers = new Map<Language, Promise<Launcher>>();

  function launcherFor(language: Language): Promise<Launcher> {
    const launcher = launchers.get(language) ?? LAUNCHERS[language](options);
    launchers.set(language, launcher);
    return launcher;
  }

  return {
    async open(program) {
      const loader = new Loader({ launcher: await launcherFor(program.language), options, program });
      return new ProgramSession(loader, await loader.load(LIMITS.printedCharacters + 1), options.signatures);
    },
    async runWhole(program, main) {
      const given = options.given?.map((file) => (file.path === main.replace?.path ? main.replace : file));
      const launcher = await launcherFor("python");
      const runner = new Runner({ launcher, options: { ...options, given, signatures: [] }, program }, main);
      const { whole, ...load } = await runner.load();
      return { ...whole, session: new ProgramSession(runner, load, []) };
    },
    async close() {
      const started = await Promise.allSettled(launchers.values());
      launchers.clear();
      await Promise.all(started.map((launcher) => launcher.status === "fulfilled" && launcher.value.close()));
    },
  };
}
