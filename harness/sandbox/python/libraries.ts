import type { Program } from "../../intake/submission.ts";
import { notebookCells } from "../../source/notebook.ts";

/** Parts that load slowly. A fork server is told only names from here and from the rubric. */
const SUBPACKAGES: Record<string, string> = {
  scipy: "integrate interpolate io linalg ndimage optimize signal sparse spatial special stats",
  sklearn:
    "cluster compose datasets decomposition discriminant_analysis dummy ensemble feature_extraction " +
    "feature_selection gaussian_process impute inspection kernel_ridge linear_model metrics model_selection " +
    "naive_bayes neighbors neural_network pipeline preprocessing svm tree",
  torch: "optim",
};

export const SLOW_LIBRARIES = ["pandas", ...Object.keys(SUBPACKAGES)];

/** Importing the part does not load these, but its first use does. */
const LOADED_ON_USE: Record<string, string> = { "torch.optim": "torch._dynamo" };

/** A lab names libraries as they are imported, and pip knows these by another name. */
const PIP_NAMES: Record<string, string> = {
  sklearn: "scikit-learn",
  skimage: "scikit-image",
  PIL: "pillow",
  cv2: "opencv-python",
  yaml: "pyyaml",
  bs4: "beautifulsoup4",
  dateutil: "python-dateutil",
  imblearn: "imbalanced-learn",
  umap: "umap-learn",
  skopt: "scikit-optimize",
  pywt: "pywavelets",
  Bio: "biopython",
  mpl_toolkits: "matplotlib",
  pylab: "matplotlib",
};

/** Every whole program may draw with these. */
export const DRAWING = ["matplotlib", "seaborn"];

/** The names under which they are imported. */
export const DRAWING_MODULES = [...DRAWING, "mpl_toolkits", "pylab"];

/** For plots, notebooks and progress bars. The host plays them, so they need not be allowed or installed. */
export const INERT_LIBRARIES = [
  ...DRAWING_MODULES,
  ...["matplotlib_inline", "plotly", "google", "IPython", "ipywidgets", "selfcheck", "tqdm"],
];

export const pipName = (library: string): string => PIP_NAMES[library] ?? library;

/** The top-level packages that a lab allows. The host itself needs numpy. */
export function packagesOf(allowedImports: string[]): string[] {
  return [...new Set(["numpy", ...allowedImports.map((name) => name.split(".")[0])])];
}

/**
 * The allowed modules that a program seems to import. It is only a hint: a worker can import others itself,
 * at the cost of its own time.
 */
export function librariesImportedBy(program: Pick<Program, "files">, allowedImports: string[]): string[] {
  const lines = program.files
    .flatMap(({ path, text }) => codeIn(path, text))
    .flatMap((code) => code.split("\n"));
  const uncommented = lines.map((line) => line.split("#", 1)[0]);
  const imported = wordsOf(uncommented.filter((line) => line.includes("import")));
  const libraries = allowedImports.filter((name) => name !== "numpy" && imported.has(name));
  if (libraries.length === 0) return [];
  const mentioned = wordsOf(uncommented);
  return libraries.flatMap((library) => {
    const parts = SUBPACKAGES[library]?.split(" ").filter((part) => mentioned.has(part)) ?? [];
    return [library, ...parts.map((part) => LOADED_ON_USE[`${library}.${part}`] ?? `${library}.${part}`)];
  });
}

export function mentions(program: Pick<Program, "files">, library: string): boolean {
  return program.files.some(({ path, text }) => wordsOf(codeIn(path, text)).has(library));
}

export function installCommand(python: string, library: string): string {
  const interpreter = /\s/.test(python) ? `"${python}"` : python;
  return `${interpreter} -m pip install ${pipName(library)}`;
}

function codeIn(path: string, text: string): string[] {
  if (/\.ipynb$/i.test(path)) return notebookCells(text).map(({ source }) => source);
  return /\.py$/i.test(path) ? [text] : [];
}

function wordsOf(texts: string[]): Set<string> {
  return new Set(texts.join("\n").match(/\w+/g));
}
