import { describe, expect, it, onTestFinished } from "vitest";
import { Classroom } from "../../grade/testing/classroom.ts";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { startPythonAhead } from "./head-start.ts";
import { OPTIONS, probe, returned } from "./testing/small-lab.ts";

describe.skipIf(lacksPython("scipy"))("a host that was started ahead", () => {
  it.each([
    ["serves a lab that allows what it loaded", ["scipy"], true],
    ["is passed over by a lab that does not", [], false],
  ])("%s", async (_, allowedImports, hasScipy) => {
    const room = new Classroom({});
    room.write("work/lab.py", "import scipy");
    onTestFinished(startPythonAhead(room.path("work"), OPTIONS.python));
    const sandbox = createSandbox({ ...OPTIONS, allowedImports });
    onTestFinished(() => sandbox.close());
    expect(await probe(sandbox, "import sys\ndef probe(): return 'scipy' in sys.modules")).toEqual(
      returned(hasScipy),
    );
  });
});
