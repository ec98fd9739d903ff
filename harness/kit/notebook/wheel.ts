import { createHash } from "node:crypto";
import { SELF_CHECK } from "../../source/self-check-cells.ts";
import { type Files, under, zipOf } from "../files.ts";

/** Fixed, so that the same kit gives the same bytes. */
const STORED = { mtime: new Date(2020, 0, 1), forceDosTimestamp: true, mode: 0o100644 };

/** pip reads the package's name and version from this. */
export const wheelName = (version: string): string => `${SELF_CHECK}-${version}-py3-none-any.whl`;

export interface Wheel {
  version: string;
  /** By their path in the package. */
  files: Files;
  /** By their names on PyPI. */
  requires: string[];
}

const linesOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");

function recordOf([path, content]: [string, string | Buffer]): string {
  const hash = createHash("sha256").update(content).digest("base64url");
  return `"${path.replaceAll('"', '""')}",sha256=${hash},${Buffer.byteLength(content)}`;
}

export async function wheelFile({ version, files, requires }: Wheel): Promise<Files> {
  const about = `${SELF_CHECK}-${version}.dist-info`;
  const entries = {
    ...under(SELF_CHECK, files),
    [`${about}/METADATA`]: linesOf([
      "Metadata-Version: 2.1",
      `Name: ${SELF_CHECK}`,
      `Version: ${version}`,
      "Summary: The self-check of one lab",
      "Requires-Python: >=3.9",
      ...requires.map((name) => `Requires-Dist: ${name}`),
    ]),
    [`${about}/WHEEL`]: linesOf([
      "Wheel-Version: 1.0",
      "Generator: labgrade",
      "Root-Is-Purelib: true",
      "Tag: py3-none-any",
    ]),
  };
  const record = linesOf([...Object.entries(entries).map(recordOf), `${about}/RECORD,,`]);
  return { [wheelName(version)]: await zipOf({ ...entries, [`${about}/RECORD`]: record }, () => STORED) };
}
