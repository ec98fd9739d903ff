import { languageOf } from "../../source/language.ts";

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

export function isOtherArchive(name: string): boolean {
  return /\.(rar|7z|tar|tgz|tar\.\w+)$/i.test(name);
}

const DATA = new RegExp(
  `\\.(${[
    "png|jpe?g|gif|webp|bmp|tiff?|svg|heic|wav|mp[34]|mov",
    "csv|tsv|npy|npz|mat|h5|pkl|pickle|joblib|pth?|keras|parquet|arff|xml|ya?ml|toml|lock|log|map|min\\.js|whl|jar",
    "pdf|docx?|od[tsp]|rtf|pages|key|numbers|pptx?|xls[xm]?|epub|md|markdown|rmd|qmd|rst|tex|x?html?|css",
    "bak|orig|swp|pyc|pyi|jl|r|m",
  ].join("|")})(\\.(gz|bz2|xz|zst))?$|~$`,
  "i",
);

/** Named as data, a document, another language or an editor's backup. */
export function isData(name: string): boolean {
  return DATA.test(name);
}

/** `LAB.PY` is Python, and so is `lab.py.txt`, which gets past an LMS that bars code. */
export function withCodeExtension(name: string): string {
  const plain = name.replace(/(\.\w+?)(\.txt|(?<=ipynb)\.json)?$/i, (_, extension: string) =>
    extension.toLowerCase(),
  );
  return languageOf(plain) ? plain : name;
}

export function withoutExtension(name: string): string {
  return withCodeExtension(name).replace(/(?<=.)(\.tar)?\.[a-z\d]+$/i, "");
}

const COPY_SUFFIX = /(-\d|-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d+\))(?=(\.\w+)+$)/;

/** The name before Canvas or a browser numbered it: `lab-1.py` and `lab (1).py` were `lab.py`. */
export function withoutCopySuffix(path: string): string {
  return path.replace(COPY_SUFFIX, "");
}
