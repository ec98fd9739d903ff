import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { GraderError } from "../errors.ts";
import { Loader } from "./loader.ts";
import { ProgramSession } from "./session.ts";

const OPTIONS = { signatures: [{ name: "f", parameters: [], returns: { kind: "number" } }], forbidden: [] };
const ROUND = { step: "f", calls: [[]], cpuSeconds: 0.3 };
const ANSWER = 'say({ type: "outcome", outcome: { kind: "returned", value: 1 } })';

/** A host that loads properly, and runs `onRun` for each round. */
function host(onRun) {
  return `const say = (reply) => console.log(JSON.stringify(reply))
    say({ type: "ready", confined: true })
    require("readline").createInterface(process.stdin).on("line", (line) => {
      if (JSON.parse(line).type === "load") say({ type: "loaded", steps: ["f", "invented"], functionNames: [], notes: [] })
      else { ${onRun} }
    })`;
}

/** Each new process runs the next script, and the last one from then on. */
async function open(...scripts) {
  const launcher = {
    prepare: async () => ({ code: {} }),
    async start() {
      const child = spawn(process.execPath, ["-e", scripts.length > 1 ? scripts.shift() : scripts[0]]);
      const exited = once(child, "close").then(([code]) => ({
        outOfMemory: false,
        reason: `exit code ${code}`,
      }));
      return {
        pid: child.pid,
        input: child.stdin,
        output: child.stdout,
        kill: () => child.kill("SIGKILL"),
        exited,
      };
    },
  };
  const loader = new Loader({ launcher, options: OPTIONS, program: {} });
  const session = new ProgramSession(loader, await loader.load(100), OPTIONS.signatures);
  onTestFinished(() => session.close());
  return session;
}

test("a child that fails before any student code is the grader's fault", async () => {
  await expect(open("process.exit(3)")).rejects.toThrow(GraderError);
  await expect(open(`console.log('{"type":"ready","confined":true}')`)).rejects.toThrow(GraderError);
  const session = await open(host(ANSWER), "process.exit(3)");
  await session.forget();
  await expect(session.run(ROUND)).rejects.toThrow(GraderError);
});

test.each([
  ["exits", "process.exit(0)", "exit code 0"],
  ["writes nonsense", "console.log('{')", "unreadable"],
  ["speaks out of turn", 'say({ type: "ready", confined: true })', "out of turn"],
  ["asks for an answer that is not on offer", 'say({ type: "ask", step: "f", args: [] })', "out of turn"],
  ["floods", 'for (let i = 0; i < 20; i++) say({ type: "printed", text: "x".repeat(1e6) })', "too much"],
])("a child that %s has crashed", async (_, onRun, message) => {
  const session = await open(host(onRun));
  expect(session.loaded.steps).toEqual(["f"]);
  expect(await session.run({ ...ROUND, cpuSeconds: 10 })).toEqual([
    { kind: "crashed", message: expect.stringContaining(message) },
  ]);
});

test("a crash that does not repeat costs nothing", async () => {
  const session = await open(host("process.exit(1)"), host(ANSWER));
  expect(await session.run(ROUND)).toEqual([{ kind: "returned", value: 1 }]);
});

test("time off the CPU is not charged as CPU time", async () => {
  const session = await open(host(`setTimeout(() => ${ANSWER}, 1000)`));
  expect(await session.run(ROUND)).toEqual([{ kind: "returned", value: 1 }]);
});

test.each([
  ["0.3 s", ""],
  ["1.2 s", 'require("fs").writeSync(1, JSON.stringify({ type: "ask", step: "f", args: [] }) + "\\n");'],
])("a round gets more time only once it uses a stand-in: %s", async (limit, ask) => {
  const session = await open(host(`${ask} for (;;);`));
  const [outcome] = await session.run({ ...ROUND, standIns: { steps: ["f"], answer: () => 1 } });
  expect(outcome).toEqual({ kind: "timeout", message: expect.stringContaining(limit) });
});
