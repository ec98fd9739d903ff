import type { SourceFile } from "../intake/submission.ts";
import type { Location } from "../sandbox/outcome.ts";
import { canonicalName } from "../values/shape.ts";

const DEFINITION =
  /^(?:export )?(?:async )?(?:(?:function|def|class|const|let|var) +|(?:module\.)?exports\.)(\w+)/;

/** Where each top-level name is defined, by its canonical name. It only places annotations, never marks. */
export function findDefinitions(files: SourceFile[], entry: string | undefined): Map<string, Location> {
  const definitions = new Map<string, Location>();
  // A later definition replaces an earlier one, so the entry file goes last.
  for (const file of files.toSorted((a, b) => Number(a.path === entry) - Number(b.path === entry))) {
    for (const [index, line] of file.text.split(/\r\n?|\n/).entries()) {
      const name = DEFINITION.exec(line)?.[1];
      if (name) definitions.set(canonicalName(name), { file: file.path, line: index + 1 });
    }
  }
  return definitions;
}
