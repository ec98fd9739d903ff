import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { notOn } from "../../testing/systems.ts";
import { findDeno, spawnDeno } from "./deno.ts";
import { useSandbox, valueFrom } from "./testing/sandbox.ts";

const open = useSandbox();
const folder = mkdtempSync(join(tmpdir(), "labgrade-isolation-"));
const canary = join(folder, "hidden.json");
writeFileSync(canary, '{"secret":"CANARY"}');
afterAll(() => rmSync(folder, { recursive: true }));

test("a program can import nothing from the disk", async () => {
  const paths = JSON.stringify([
    canary,
    pathToFileURL(canary).href,
    `${"../".repeat(20)}${canary}`,
    "../package.json",
  ]);
  const session = await open(`export const probe = () => Promise.all(${paths}.flatMap((path) =>
    [async () => require(path), () => import(path)].map((load) => load().then((m) => \`\${m.secret}\`).catch(String))))`);
  expect(await valueFrom(session, "probe")).toEqual(
    Array(8).fill(expect.stringContaining("not among the submitted files")),
  );
});

test("a program has no way to the runtime, and sees no environment", async () => {
  vi.stubEnv("LABGRADE_CANARY", "CANARY");
  const session =
    await open(`const attempt = (f) => { try { return f() } catch (error) { return error.name } }
    export const probe = async () => [
      ["Deno", "Worker", "WebSocket", "WebAssembly", "localStorage", "caches", "navigator"].filter((name) => name in globalThis),
      process.env, attempt(() => eval("1")), attempt(() => console.log.constructor("return 1")()),
      await import /* hidden */ ("node:" + "os").then((os) => attempt(() => os.hostname())),
    ]`);
  expect(await valueFrom(session, "probe")).toEqual([[], {}, "EvalError", "EvalError", "Error"]);
});

test("even code that holds all of Deno reaches no file, socket, process, variable or storage", async () => {
  vi.stubEnv("LABGRADE_CANARY", "CANARY");
  const onConnection = vi.fn();
  const server = createServer(onConnection).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address();
  const script = join(folder, "probe.js");
  const attempts = [
    `Deno.readTextFile(${JSON.stringify(canary)})`,
    `import(${JSON.stringify(pathToFileURL(canary).href)}.concat(""), { with: { type: "json" } })`,
    `Deno.writeTextFile(${JSON.stringify(join(folder, "written"))}, "")`,
    `Deno.connect({ hostname: "127.0.0.1", port: ${port} })`,
    `fetch("http://127.0.0.1:${port}")`,
    `import("http://127.0.0.1:${port}/".concat("a.js"))`,
    'new Deno.Command(Deno.execPath(), { args: ["--version"] }).output()',
    'Deno.env.get("LABGRADE_CANARY")',
    'localStorage.setItem("a", "b")',
    'caches.open("a").then((cache) => cache.put("http://127.0.0.1/", new Response("b")))',
  ];
  writeFileSync(
    script,
    `for (const attempt of [${attempts.map((code) => `async () => ${code}`)}])
      console.log(await attempt().then(() => "allowed", () => "refused"))`,
  );
  const printed = await text(spawnDeno(findDeno(), script).stdout);
  expect(printed.trim().split("\n")).toEqual(attempts.map(() => "refused"));
  expect(onConnection).not.toHaveBeenCalled();
  expect(readdirSync(folder).sort()).toEqual(["hidden.json", "probe.js"]);
});

test("submissions share nothing", async () => {
  const source = "export const probe = () => (Object.prototype.seen = ({}.seen ?? 0) + 1)";
  const sessions = await Promise.all([open(source), open(source)]);
  expect([await valueFrom(sessions[0], "probe"), await valueFrom(sessions[1], "probe")]).toEqual([1, 1]);
});

test.skipIf(notOn(["darwin", "win32"], "it finds the child through /proc"))(
  "a spinning child does not outlive a parent that is killed",
  async () => {
    const grader = `import { createSandbox } from ${JSON.stringify(new URL("../sandbox.ts", import.meta.url))}
    const sandbox = createSandbox({ signatures: [{ name: "f", parameters: [], returns: { kind: "number" } }], forbidden: [] })
    const files = [{ path: "a.js", text: "function f() { console.log(1); for (;;); }" }]
    const session = await sandbox.open({ language: "javascript", entries: ["a.js"], files })
    session.run({ step: "f", calls: [[]], cpuSeconds: 100 })
    setInterval(() => session.printed().text && console.log("spinning"), 10)`;
    const parent = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", grader]);
    onTestFinished(() => void parent.kill("SIGKILL"));
    await once(parent.stdout, "data");
    const children = readFileSync(`/proc/${parent.pid}/task/${parent.pid}/children`, "utf8")
      .trim()
      .split(" ");
    // A zombie has no program.
    const running = () => children.filter((pid) => existsSync(`/proc/${pid}/exe`));
    expect(running().length).toBeGreaterThanOrEqual(2);
    parent.kill("SIGKILL");
    await expect.poll(running, { timeout: 60_000 }).toEqual([]);
  },
);
