import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assetPath } from "../assets.ts";
import { Course } from "../kit/testing/course.ts";
import { lacksPython } from "../sandbox/python/available.ts";

const FENCE = /(?:Save this as `(?<path>[^`]+)`:\n\n)?```(?<language>\w+)\n(?<body>.*?)```/gs;

/** Saves the files and runs the commands of a page. Each line of a text block must be in what they last printed. */
function follow(page, course) {
  let [printed, commands] = ["", 0];
  for (const { groups } of readFileSync(assetPath(`docs/${page}.md`), "utf8").matchAll(FENCE)) {
    const { path, language, body } = groups;
    const lines = body.trim().split("\n");
    if (path) course.write(`course/${path}`, body);
    else if (language === "text") for (const line of lines) expect(printed).toContain(line.trim());
    else if (language === "sh") {
      printed = "";
      for (const line of lines) {
        const { code, stdout, stderr } = course.exec("course", ["sh", "-c", line], { NO_COLOR: "1" });
        expect(code, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits with (\d)/.exec(line)?.[1] ?? 0));
        printed += stdout;
        commands++;
      }
    }
  }
  expect(commands).toBeGreaterThan(1);
}

test.skipIf(process.platform === "win32" || lacksPython())(
  "the walkthroughs work as they are written, one after another",
  { tags: "slow" },
  () => {
    const course = new Course();
    course.command("labgrade", `exec "${process.execPath}" "${assetPath("dist/labgrade.js")}" "$@"`);
    for (const page of ["make-a-lab", "check-your-work", "mark-a-class"]) follow(page, course);
  },
);
