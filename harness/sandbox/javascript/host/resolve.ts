const EXTENSIONS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx", ".json"];

export function isPath(specifier: string): boolean {
  return /^(\.{1,2}([\\/]|$)|\/|file:)/.test(specifier);
}

/** The folders and file that a path ends up naming. Undefined when it climbs out of the submission. */
export function normalise(path: string): string[] | undefined {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") parts.push(part);
  }
  return parts;
}

/** Finds the file that a path names, as any of Node, TypeScript or a bundler would, on any file system. */
export function resolveFile(specifier: string, importer: string, paths: string[]): string | undefined {
  const parts = normalise(
    specifier.startsWith(".") ? `${importer}/../${specifier}` : specifier.replace(/^file:/, ""),
  );
  if (!parts) return undefined;
  const named = parts.join("/");
  const stems = [named, named.replace(/\.[cm]?[jt]sx?$/, ""), [...parts, "index"].join("/")];
  const candidates = stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension));
  const exact = candidates.find((candidate) => paths.includes(candidate));
  const folded = candidates.map((candidate) => candidate.toLowerCase());
  return exact ?? paths.find((path) => folded.includes(path.toLowerCase()));
}
