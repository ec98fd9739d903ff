import type { Language } from "../intake/submission.ts";
import { DIALECTS } from "./dialects.ts";
import type { Call, Seen } from "./examples.ts";
import { annotated, documented, type Hint, meaningsOf, suits, usual } from "./hints.ts";
import { type Method, type Parameter, type Routine, reachOf, snakeCase } from "./routines.ts";

/** One input that a step needs. */
export interface Slot {
  name: string;
  /** From its annotation, default and docstring. */
  hint: Hint;
  /** What it held in each example. */
  seen: Seen[];
  /** What it may be, the likeliest first, where no example shows it. */
  meanings: Hint[];
}

/** How a step is called. */
export interface Use {
  slots: Slot[];
  /** The lines of its scenario, where a plain call will not do. */
  scenario?: string[];
}

/** A plain one says no more than a call of the step would. */
type Scripted = Required<Use> & { isPlain?: boolean };

/** What reading the solution and running its examples has shown. */
export interface Survey {
  language: Language;
  routines: Routine[];
  calls: Call[];
}

const PRIVATE_STATE = /cache|memo|ctx/i;
const TRAINS = /^(fit|train|learn)$/;
const APPLIES = /^(predict|transform|decision|score|inverse|classify)/;
const IS_CHORE = /^(plot|print|show|draw|save|load|get_params|set_params|to_?string|visuali)/i;
/** Floats that only say when to stop, or what to print. */
const INCIDENTAL = /^(eps(ilon)?|tol(erance)?|verbose|debug|print\w*|plot\w*)$/;

/** Those up to the last that must be passed, was passed, or has a meaning worth varying. */
function passedOf({ parameters, code }: Method, calls: Call[]): Parameter[] {
  const matters = (parameter: Parameter, i: number): boolean => {
    const { name, isOptional, written = "undefined" } = parameter;
    if (!isOptional) return true;
    if (INCIDENTAL.test(name)) return false;
    const isOpen = /^(None|null|undefined)$/.test(written);
    if (calls.some(({ args }) => args[name]?.isPassed)) return true;
    const isKnown = usual(name) !== undefined || Number(annotated(parameter, code).oneOf?.length) > 1;
    return !isOpen && isKnown && parameters.slice(0, i).every(matters);
  };
  return parameters.slice(0, parameters.findLastIndex(matters) + 1);
}

/** Gathers the inputs of the calls in one scenario. */
class Script {
  readonly slots: Slot[] = [];
  isPlain = true;

  constructor(private readonly survey: Survey) {}

  /** The arguments of one call. `known` are those that the scenario has made, and `rename` parts a name from its twin. */
  argumentsOf(
    method: Method,
    calls: Call[],
    known: Record<string, string> = {},
    rename = (name: string) => name,
  ): string {
    const args = passedOf(method, calls).map((parameter) => {
      const own = parameter.name;
      const seen = calls.flatMap(({ args }) =>
        args[own] && (args[own].isPassed || this.survey.language === "python") ? [args[own]] : [],
      );
      const callback = seen[0]?.function;
      const name = rename(own);
      const made = known[own] ?? (callback && `student.${callback}`);
      if (made || parameter.isPattern) this.isPlain = false;
      if (!made && !this.slots.some((slot) => slot.name === name)) {
        const hint = { ...annotated(parameter, method.code), ...documented(own, method.doc) };
        // New rows are not as many as the old.
        const axes = name === own ? hint.axes : hint.axes?.map((axis, i) => (i === 0 ? "new" : axis));
        const elsewhere = this.survey.routines
          .map(({ doc }) => documented(own.replace(/_(train|test|val)$/, ""), doc))
          .filter((each) => each.axes?.length && !each.isGuess);
        const isAgreed = name === own && new Set(elsewhere.map((each) => `${each.axes}`)).size === 1;
        const meanings = [...(isAgreed ? elsewhere.slice(0, 1) : []), ...meaningsOf(name)];
        const suited = meanings.filter((meaning) => suits(own, method.code, meaning));
        this.slots.push({
          name,
          hint: { ...hint, axes },
          seen,
          meanings: [...new Set([...suited, ...meanings])],
        });
      }
      return `${parameter.isKeyword ? `${own}=` : ""}${made || name}`;
    });
    return args.join(", ");
  }
}

const callsOf = ({ calls }: Survey, name: string): Call[] =>
  calls.filter((call) => call.name === name && !call.method);

/** The names in the tuple that it returns last, if one of them is a private cache. */
function cachedResult({ code }: Method): string[] | undefined {
  const last = [...code.matchAll(/\breturn\s+[([]?([^\n;]*?)[)\]]?;?\s*$/gm)].at(-1)?.[1] ?? "";
  const parts = last
    .replace(/\([^()]*\)/g, "")
    .split(",")
    .map((part) => part.trim());
  return parts.length > 1 && PRIVATE_STATE.test(parts[parts.length - 1]) ? parts : undefined;
}

function forwardOf(routine: Routine, cache: string, survey: Survey): Routine | undefined {
  const from = callsOf(survey, routine.name)[0]?.args[cache]?.from;
  const twin = routine.name.replace("backward", "forward").replace("Backward", "Forward");
  const forwards = survey.routines.filter((other) => other !== routine && cachedResult(other));
  const names = from ? [survey.calls[from.call].name] : [twin, twin.replace(/(?<=orward).*/, "")];
  return names.flatMap((name) => forwards.filter((other) => other.name === name))[0];
}

function functionUse(routine: Routine, survey: Survey): Scripted {
  const { assign, noiseLike, list, end } = DIALECTS[survey.language];
  const script = new Script(survey);
  const calls = callsOf(survey, routine.name);
  const cache = routine.parameters.find(({ name }) => PRIVATE_STATE.test(name))?.name;
  const forward = cache && forwardOf(routine, cache, survey);
  if (cache && forward) {
    const forwards = `student.${forward.name}(${script.argumentsOf(forward, callsOf(survey, forward.name))})`;
    const slope = routine.parameters.find(
      ({ name }) => name !== cache && /^(d|grad|upstream)/.test(name),
    )?.name;
    const known = {
      [cache]: `made[${Number(cachedResult(forward)?.length) - 1}]`,
      ...(slope && { [slope]: noiseLike("made[0]") }),
    };
    const scenario = [
      assign("made", forwards),
      `return student.${routine.name}(${script.argumentsOf(routine, calls, known)})${end}`,
    ];
    return { slots: script.slots, scenario };
  }
  const call = `student.${routine.name}(${script.argumentsOf(routine, calls)})`;
  const { slots } = script;
  const kept = cachedResult(routine)?.slice(0, -1);
  if (kept)
    return {
      slots,
      scenario: [assign("made", call), `return ${list(kept.map((_, i) => `made[${i}]`))}${end}`],
    };
  const givesData =
    calls.length > 0
      ? calls.some((each) => each.givesData)
      : /\b(return|yield)\b[ \t]*[^\s;]|=>\s*[^\s{]/.test(routine.code);
  // What returns nothing works in place.
  if (!givesData)
    return { slots, scenario: [call + end, `return ${list(slots.map(({ name }) => name))}${end}`] };
  return { slots, scenario: [`return ${call}${end}`], isPlain: script.isPlain };
}

/** As the examples use the instance that they use most, and then as estimators are used. */
function methodsUsed({ methods, code }: Routine, history: Call[]): Method[] {
  const usable = methods.filter(
    ({ name }) =>
      !IS_CHORE.test(name) &&
      !new RegExp(`@(property|staticmethod|classmethod)\\s+def ${name}\\b`).test(code),
  );
  const shown = history.flatMap((call) => usable.filter(({ name }) => name === call.method));
  const trains = usable.filter(({ name }) => TRAINS.test(name)).slice(0, 1);
  const applies = usable.filter(
    ({ name }) => APPLIES.test(snakeCase(name)) && !/^(score|inverse)/.test(name),
  );
  if (shown.length > 0)
    return [
      ...new Set([
        ...shown,
        ...(shown.includes(trains[0]) ? applies.filter((each) => each.parameters.length === 1) : []),
      ]),
    ];
  return trains.length > 0 && applies.length > 0 ? [...trains, ...applies] : usable;
}

function classUse(routine: Routine, survey: Survey): Scripted {
  const { assign, create, record, noiseLike, end } = DIALECTS[survey.language];
  const own = survey.calls.filter(({ name }) => name === routine.name);
  const [history = []] = own
    .map(({ instance }) => own.filter((call) => call.instance === instance))
    .sort((a, b) => b.length - a.length);
  const first = (method: string): Call[] => history.filter((call) => call.method === method).slice(0, 1);
  const script = new Script(survey);
  const lines = [
    assign("model", create(`student.${routine.name}(${script.argumentsOf(routine, first("__init__"))})`)),
  ];
  const results: Array<[string, string]> = [];
  let [trained, output]: [Slot[], string | undefined] = [[], undefined];
  for (const method of methodsUsed(routine, history)) {
    const isTrained = (name: string): boolean =>
      trained.some((slot) => slot.name === name) && !routine.parameters.some((each) => each.name === name);
    const [head] = method.parameters;
    const known = head && output && /^backward/.test(method.name) ? { [head.name]: noiseLike(output) } : {};
    const args = script.argumentsOf(method, first(method.name), known, (name) =>
      isTrained(name) ? `${name}_new` : name,
    );
    const call = `model${method.name === "__call__" ? "" : `.${method.name}`}(${args})`;
    const givesData =
      first(method.name)[0]?.givesData ?? /\breturn\b[ \t]*(?!self\s|this;)[^\s;]/.test(method.code);
    if (TRAINS.test(method.name) || /^fit_?[tT]ransform$/.test(method.name)) trained = [...script.slots];
    if (TRAINS.test(method.name) || !givesData) lines.push(call + end);
    else {
      output = `result${results.length + 1}`;
      results.push([method.name, output]);
      lines.push(assign(output, call));
    }
  }
  const returned = results.length === 1 ? results[0][1] : record(results);
  return { slots: script.slots, scenario: [...lines, `return ${returned}${end}`] };
}

/** All the solution's code that a use runs. */
export function codeRunBy(routine: Routine, { scenario = [] }: Use, all: Routine[]): string {
  const others = all.filter(({ name }) =>
    scenario.some((line) => line.match(/(?<=student\.)[\w$]+/g)?.includes(name)),
  );
  return [...new Set([routine, ...others])].map((each) => reachOf(each, all)).join("\n");
}

/** Which way an eigenvector points is the solver's choice. */
export const FREE_SIGNS = /\b(eigh?|svd|qr|(Eigenvalue|SingularValue|Qr)Decomposition|EVD|SVD)\(/;

export function useOf(routine: Routine, survey: Survey): Use {
  const { isPlain, ...use } = routine.isClass ? classUse(routine, survey) : functionUse(routine, survey);
  if (!FREE_SIGNS.test(codeRunBy(routine, use, survey.routines))) return isPlain ? { slots: use.slots } : use;
  return {
    ...use,
    scenario: use.scenario.map((line) => line.replace(/^return (.*?)(;?)$/, "return unsigned([$1])$2")),
  };
}

/** The call that made a slot's value or, for want of one, that of a function which is named for it. */
export function originOf(
  { name, seen }: Slot,
  { routines, calls }: Survey,
): { call: Call; from?: Seen["from"] } | undefined {
  const from = seen[0]?.from;
  if (from) return { call: calls[from.call], from };
  const maker = routines.find(
    (each) => /^(?:build|make|create|generate)_(.*)/.exec(snakeCase(each.name))?.[1] === snakeCase(name),
  );
  return (
    maker && {
      call: calls.find((call) => call.name === maker.name) ?? { name: maker.name, args: {}, givesData: true },
    }
  );
}

/** The inputs of the function that made a value, as the examples passed them. */
export function makerSlots(call: Call, survey: Survey): Slot[] | undefined {
  const routine = survey.routines.findLast(({ name }) => name === call.name);
  const script = new Script(survey);
  if (routine) script.argumentsOf(routine, [call]);
  return routine && script.isPlain ? script.slots : undefined;
}
