import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** For `describe.skipIf`. CI skips nothing: there, a missing browser fails at launch. */
export const skipBrowserTests = executablePath === undefined && process.env.CI !== "true";

if (skipBrowserTests) console.warn("Skipping the browser tests: Chromium is not on the PATH.");

export async function launchBrowser(): Promise<Browser> {
  if (executablePath === undefined) throw new Error("Chromium is not on the PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
