import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { requirementsFor } from "../../kit/manifest.ts";
import { lacksPython } from "./available.ts";
import { installCommand } from "./libraries.ts";
import { pythonVersions } from "./versions.ts";

describe("pythonVersions", () => {
  it.skipIf(lacksPython())("agrees with what Python and numpy say, and names what is absent", () => {
    const ask = "import numpy, platform; print(platform.python_version(), numpy.__version__, end='')";
    const [python, numpy] = execFileSync("python3", ["-c", ask], { encoding: "utf8" }).split(" ");
    expect(pythonVersions("python3", ["numpy.linalg", "names"])).toEqual({ python, numpy, names: null });
  });

  it("gives nulls where there is no Python", () => {
    expect(pythonVersions("no-such-python", ["pandas"])).toEqual({ python: null, numpy: null, pandas: null });
  });
});

it("gives pip the names that it knows", () => {
  expect(
    requirementsFor(["PIL.Image", "cv2", "scipy.linalg", "scipy.stats", "mpl_toolkits", "matplotlib"]),
  ).toBe("numpy\npillow\nopencv-python\nscipy\nmatplotlib\n");
  expect(installCommand("python3", "sklearn")).toBe("python3 -m pip install scikit-learn");
});
