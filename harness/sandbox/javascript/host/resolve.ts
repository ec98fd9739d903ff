const EXTENSIONS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx", ".json"];

export function isPath(specifier: string): boolean {
  return /^(\.{1,2}([\\/]|$)|\/|file:)/.test(specifier);
}

/** Finds the file that a path names, as any of Node, TypeScript or a bundler would, on any file system. */
export function resolveFile(specifier: string, importer: string, paths: string[]): string | undefined {
  const isAbsolute = !specifier.startsWith(".");
  const parts = isAbsolute ? [] : importer.split("/").slice(0, -1);
  for (const part of specifier.replace(/^file:/, "").split(/[\\/]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") parts.push(part);
  }
  const named = parts.join("/");
  const stems = [named, named.replace(/\.[cm]?[jt]sx?$/, ""), [...parts, "index"].join("/")];
  const candidates = stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension));
  const exact = candidates.find((candidate) => paths.includes(candidate));
  const folded = candidates.map((candidate) => candidate.toLowerCase());
  return exact ?? paths.find((path) => folded.includes(path.toLowerCase()));
}
