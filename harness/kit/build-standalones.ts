import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { type Standalone, standaloneFolder } from "./files.ts";

/** These bundles travel without node_modules, so they carry their libraries' licences. */
function licencesOf({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const notices = [...new Set(folders)].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`,
      ),
  );
  return notices.join(`\n${"-".repeat(80)}\n`);
}

/** Each bundle's list of inputs is kept beside it, so that a test can prove what a kit leaves out. */
export async function buildStandalones(
  bundling: BuildOptions,
  programs: Record<Standalone, Record<string, string>>,
): Promise<void> {
  for (const [program, entryPoints] of Object.entries(programs)) {
    const outdir = standaloneFolder(program);
    const { metafile } = await build({ ...bundling, entryPoints, outdir, minify: true, metafile: true });
    writeFileSync(`${outdir}/THIRD-PARTY-LICENSES.txt`, licencesOf(metafile));
    writeFileSync(`${outdir}.json`, JSON.stringify(metafile));
  }
}
