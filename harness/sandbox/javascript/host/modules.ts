import type { Note } from "../../contract.ts";
import type { CompiledFile, Hooks, Import, Script } from "../code.ts";
import { describeError, registerScript } from "./locations.ts";
import type { Packages } from "./packages.ts";
import { isPath, resolveFile } from "./resolve.ts";
import { evaluate, inspectPromise } from "./runtime.ts";
import type { TopLevel } from "./top-level.ts";
import { isUnavailable, unavailable } from "./values/unavailable.ts";

export type Bindings = Record<string, unknown>;

/** One loaded file or package. Students see only `commonJs`, as their `module`. */
export class Module {
  readonly commonJs: { exports: unknown };
  /** Accessors for its top-level names. */
  scope: Bindings = {};
  /** Accessors for the functions inside each wrapper that ran while it loaded. */
  readonly wrapped = new Map<number, Bindings>();
  /** Present when its code did not finish at once. */
  running: Promise<unknown> | undefined;
  /** Each copies this module's current exports to one that imports them. */
  readonly subscribers: (() => void)[] = [];
  readonly importer: Module | undefined;

  constructor(exports: unknown, importer?: Module) {
    this.commonJs = { exports };
    this.importer = importer;
  }

  publish(): void {
    for (const update of this.subscribers) update();
  }

  /** Such a module is waiting for `other`, which therefore must not wait for it. */
  ledTo(other: Module | undefined): boolean {
    return other !== undefined && (other === this || this.ledTo(other.importer));
  }
}

/** Loads a program's files from memory, as ESM, CommonJS or both at once. */
export class Modules {
  /** In the order in which they started. */
  readonly loaded = new Map<string, Module>();
  readonly syntaxErrors: Note[] = [];
  readonly #files: CompiledFile[];
  readonly #packages: Packages;
  readonly #topLevel: TopLevel;

  constructor(files: CompiledFile[], packages: Packages, topLevel: TopLevel) {
    this.#files = files;
    this.#packages = packages;
    this.#topLevel = topLevel;
  }

  load(path: string, importer?: Module): Module {
    const known = this.loaded.get(path);
    if (known) return known;
    const module = new Module({}, importer);
    this.loaded.set(path, module);
    const file = this.#files.find((candidate) => candidate.path === path);
    if (file?.kind === "script") this.#topLevel.visit(() => this.#run(path, file, module));
    else if (file?.kind === "json") module.commonJs.exports = parseJson(path, file.text);
    else if (file)
      this.#reject(module, {
        message: `SyntaxError: ${file.message}`,
        location: { file: path, line: file.line },
      });
    return module;
  }

  /** What a module beside `from` would get. */
  require(specifier: string, from: string): unknown {
    return this.#open(specifier, from, new Module({}), undefined).commonJs.exports;
  }

  #reject(module: Module, error: Note): void {
    this.syntaxErrors.push(error);
    module.commonJs.exports = unavailable(`${error.location?.file} could not be loaded. ${error.message}`);
  }

  #run(path: string, script: Script, module: Module): void {
    const { url, locate } = registerScript(path, script);
    let body: (...args: unknown[]) => Promise<void>;
    try {
      body = evaluate(script.text, url) as typeof body;
    } catch (error) {
      this.#reject(module, { location: { file: path, line: 1 }, ...describeError(error) });
      return;
    }
    const open = (specifier: unknown): Module => this.#open(String(specifier), path, module, require);
    // With another module as the main one, `require.main === module` guards keep their code from running.
    const require = Object.assign((specifier: unknown) => open(specifier).commonJs.exports, { main: {} });
    const filename = `/${path}`;
    const dirname = filename.slice(0, filename.lastIndexOf("/")) || "/";
    const topLevel = this.#topLevel;
    const hooks: Hooks = {
      get isLoading() {
        return topLevel.isLoading;
      },
      expose: (wrapper, scope) => module.wrapped.set(wrapper, scope),
      link: (scope) => {
        module.scope = scope;
        defineExports(module, script);
        return linkImports(module, script.imports, open);
      },
      enter: (index) => {
        module.publish();
        const statement = script.statements[index];
        return topLevel.enter(
          { id: `${path}:${index}`, location: locate(statement) },
          statement.isDefinition,
        );
      },
      fail: (index, error) => topLevel.fail(error, locate(script.statements[index])),
      publish(result) {
        module.publish();
        return result;
      },
      async import(specifier) {
        const imported = open(specifier);
        if (!imported.ledTo(module)) await imported.running;
        return pick(imported.commonJs.exports, "*");
      },
      meta: { url: `file://${filename}`, filename, dirname, main: false },
    };
    const { commonJs } = module;
    const finish = (): void => {
      defineExports(module, script);
      module.publish();
    };
    const running = body.call(
      commonJs.exports,
      commonJs.exports,
      require,
      commonJs,
      filename,
      dirname,
      hooks,
    );
    if (inspectPromise(running).state === "pending") module.running = running.then(finish);
    else finish();
  }

  #open(specifier: string, from: string, importer: Module, require: unknown): Module {
    if (!isPath(specifier)) return new Module(this.#packages.import(specifier, require));
    const path = resolveFile(
      specifier,
      from,
      this.#files.map((file) => file.path),
    );
    if (path !== undefined) return this.load(path, importer);
    const message = `${from} imports "${specifier}", which is not among the submitted files.`;
    this.#topLevel.note({ message });
    return new Module(unavailable(message));
  }
}

function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return unavailable(`${path} is not valid JSON. ${describeError(error).message}`);
  }
}

function forward(exports: unknown, name: string, get: () => unknown): void {
  if (Object.hasOwn(Object(exports), name)) return;
  Reflect.defineProperty(Object(exports), name, {
    get,
    enumerable: name !== "__esModule",
    configurable: true,
  });
}

/** Done again at the end, in case the file also assigned `module.exports`. */
function defineExports({ commonJs, scope }: Module, { exports = [] }: Script): void {
  if (exports.length > 0) forward(commonJs.exports, "__esModule", () => true);
  for (const { exported, local } of exports) forward(commonJs.exports, exported, () => scope[local]);
}

function linkImports(
  module: Module,
  imports: Import[],
  open: (specifier: string) => Module,
): Promise<void> | undefined {
  for (const [index, { specifier, bindings, exportsAll }] of imports.entries()) {
    const imported = open(specifier);
    const update = (): void => {
      const exports: Bindings = Object(imported.commonJs.exports);
      for (const binding of bindings)
        module.scope[binding.local] = pick(imported.commonJs.exports, binding.imported);
      for (const name of exportsAll ? Object.keys(exports) : []) {
        if (name !== "default") forward(module.commonJs.exports, name, () => exports[name]);
      }
    };
    imported.subscribers.push(update);
    update();
    if (imported.running && !imported.ledTo(module)) {
      return imported.running.then(() => linkImports(module, imports.slice(index + 1), open));
    }
  }
  return undefined;
}

/** One import from a module of either kind. */
function pick(exports: unknown, name: string): unknown {
  if (isUnavailable(exports)) return exports;
  const fields: Bindings = Object(exports);
  if (name === "default") return fields.__esModule && "default" in fields ? fields.default : exports;
  if (name !== "*") return fields[name];
  if (fields.__esModule || "default" in fields) return exports;
  return new Proxy(fields, {
    get: (target, key) => (key === "default" ? exports : Reflect.get(target, key)),
  });
}
