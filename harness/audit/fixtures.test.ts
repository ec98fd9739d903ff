import { expect, it } from "vitest";
import { patched } from "./fixtures.ts";

it("patches a solution that Git checked out with Windows's line endings", () => {
  const solution = { files: [{ path: "lab.py", text: "a = 1\r\nb = 2\r\n" }] };
  expect(patched(solution, [{ find: "1\nb", replace: "3\nc" }]).files[0].text).toBe("a = 3\nc = 2\n");
});
