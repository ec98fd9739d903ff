/** Set for the host, and the only variables that the student's code sees. */
export const FIXED_VARIABLES = {
  PYTHONHASHSEED: "0",
  PYTHONUTF8: "1",
  OPENBLAS_NUM_THREADS: "1",
  OMP_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  VECLIB_MAXIMUM_THREADS: "1",
  // With these, `n_jobs=-1` runs in the one process that a submission has.
  JOBLIB_MULTIPROCESSING: "0",
  LOKY_MAX_CPU_COUNT: "1",
  // Keep freed memory, or a training loop faults its temporary arrays in again on every step.
  MALLOC_TRIM_THRESHOLD_: `${32 * 2 ** 20}`,
  MALLOC_MMAP_THRESHOLD_: `${8 * 2 ** 20}`,
  MALLOC_ARENA_MAX: "1",
};

/**
 * What shims, conda and `pip install --user` need to find Python and its packages. PYTHONPATH is left out:
 * it often names the folder being graded, whose `numpy.py` would then run unconfined.
 */
const LOCATING_VARIABLE = new RegExp(
  `^(${[
    "PATH|HOME|LD_LIBRARY_PATH|DYLD_LIBRARY_PATH|XDG_(CONFIG|DATA)_HOME",
    "PYTHONHOME|PYTHONUSERBASE|PYTHONNOUSERSITE|VIRTUAL_ENV|CONDA_PREFIX",
    "PYENV(_ROOT|_VERSION|_DIR)?|(ASDF|MISE)_(DIR|DATA_DIR|PYTHON_VERSION)",
    "SYSTEMROOT|WINDIR|USERPROFILE|APPDATA|LOCALAPPDATA",
  ].join("|")})$`,
  "i",
);

export function hostEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => LOCATING_VARIABLE.test(name));
  return { ...Object.fromEntries(inherited), ...FIXED_VARIABLES };
}
