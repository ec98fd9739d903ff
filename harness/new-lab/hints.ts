import type { Range } from "../lab/declarations.ts";
import type { Value } from "../values/shape.ts";
import { type Parameter, snakeCase } from "./routines.ts";

/** What a declaration cannot say of an array, so that a maker has to. */
export type Trait = "labels" | "signs" | "one-hot" | "shares" | "covariance" | "ones-first" | "order";

/** What is known of a parameter. Each source knows a part. */
export interface Hint {
  type?: "float" | "int" | "bool";
  /** Equal symbols are equal lengths. A scalar has none. */
  axes?: string[];
  /** Known from an annotation that does not name the axes. */
  rank?: number;
  range?: Range;
  oneOf?: Value[];
  trait?: Trait;
  holder?: "list" | "tensor" | null;
  /** Nothing in the solution says so. */
  isGuess?: boolean;
}

/** A name as part of a regular expression. */
export const inPattern = (name: string): string => name.replaceAll("$", "");

const quotedIn = (text: string): string[] => [
  ...new Set([...text.matchAll(/["']([\w -]+)["']/g)].map(([, word]) => word)),
];

/** `code` shows which strings the parameter is compared with. */
export function annotated(
  { name, annotation, written = "" }: Pick<Parameter, "name" | "annotation" | "written">,
  code: string,
): Hint {
  const comparisons =
    code.match(
      new RegExp(`\\b${inPattern(name)}\\s*([=!]==?\\s*["'][^"']*["']|in\\s*[[({]["'][^\\])}]*)`, "g"),
    ) ?? [];
  const words = quotedIn(
    [
      /Literal|^["'][\w -]+["']\s*\|/.test(annotation) ? annotation : "",
      /^["']/.test(written) ? written : "",
      ...comparisons,
    ].join(" "),
  );
  if (words.length > 0) return { oneOf: words };
  if (/^bool(ean)?$/.test(annotation) || /^(true|false)$/i.test(written)) return { type: "bool", axes: [] };
  if (/^(int|float)\b/.test(annotation))
    return { type: annotation.startsWith("int") ? "int" : "float", axes: [] };
  if (annotation === "number" || /^-?[\d.]/.test(written)) return { axes: [] };
  const depth = annotation.match(/\[\]|\b(list|List|Sequence|(Readonly)?Array)[[<]/g)?.length;
  const rank = depth ?? (/^Matrix$/.test(annotation) ? 2 : /^Vec(tor)?$/.test(annotation) ? 1 : undefined);
  if (/\bstr(ing)?\b/.test(annotation)) return {};
  return {
    ...(rank && { rank }),
    ...(/\bint\d*\b/.test(annotation) && { type: "int" }),
    ...(/^[lL]ist\b/.test(annotation) && { holder: "list" }),
    ...(/\bTensor\b/.test(annotation) && { holder: "tensor" }),
  };
}

/** What a docstring says of one parameter, in the styles of numpy, Google, Sphinx and JSDoc. */
function passageOn(name: string, doc: string): string {
  const lines = doc.split(/\r?\n/);
  const start = new RegExp(
    `^\\s*(?:[-*]\\s*|[:@]param\\s+(?:\\{.*\\}\\s*|\\w+\\s+)?|(?:\\w+,\\s*)*)\`?${inPattern(name)}\`?(?:,\\s*\\w+)*(?:\\s*(?::|--?|\\(|is\\b)|(?<=@param.*)\\s)`,
  );
  const first = lines.findIndex((line) => start.test(line));
  if (first < 0) return "";
  const indent = (line: string): number => line.search(/\S/);
  const isNext = (line: string): boolean =>
    indent(line) < indent(lines[first]) ||
    (indent(line) === indent(lines[first]) && /^\s*([-*:@>]|[\w, ]+(:|--?|\(|is\b))/.test(line));
  const end = lines.findIndex((line, i) => i > first && isNext(line));
  return lines
    .slice(first, end < 0 ? undefined : end)
    .map((line) => line.trim())
    .join(" ")
    .replace(new RegExp(`\\b${inPattern(name)}\\b`), "");
}

const LENGTH = String.raw`[\w.]+(?: ?[+*-] ?\w+)*`;
/** After the word "shape", a length may be a phrase. */
const PHRASE = String.raw`[\w.*+/\s-]+`;
const SHAPES = [
  new RegExp(
    String.raw`(?:shape|size|dimensions?)\W{0,8}(?:of |is )?[([](${PHRASE}(?:[,×]${PHRASE})*),?[)\]]`,
    "i",
  ),
  new RegExp(
    String.raw`[([]\s*(${LENGTH}(?:\s*(?:,| x |×)\s*(?!optional|default)${LENGTH})+|${LENGTH}(?=\s*,\s*[)\]]))\s*,?\s*[)\]]`,
  ),
  /\b(\w{1,2}(?:(?: x | ?× ?| by |-by-)\w{1,2})+)\b/,
  /(?:length|size) \(?([A-Za-z])\b/,
];

export function documented(name: string, doc: string): Hint {
  const passage = passageOn(name, doc);
  // Bare numbers in brackets are more often a range.
  const shape = SHAPES.map((form) => form.exec(passage)?.[1]).find(
    (found, i) => found && (i === 0 || !/^[-\d., ]+$/.test(found)),
  );
  const listed = shape
    ?.split(/,| x |×| by |-by-/)
    .map((axis) => axis.replace(/\s/g, "").toLowerCase())
    .map((axis) => (/examples|samples/.test(axis) ? "n" : axis))
    .filter(Boolean);
  const isOpen = listed?.includes("...");
  const axes = listed && isOpen ? [listed[0], "d"] : listed;
  const scalar =
    /^\W*(?:an? |the )?(?:positive )?(scalar|float|int|integer|number|bool|boolean)\b(?! (array|vector|matrix|labels))/i
      .exec(passage)?.[1]
      .toLowerCase();
  if (scalar && !axes)
    return {
      axes: [],
      ...(/^(int|bool)/.test(scalar) && { type: scalar.startsWith("int") ? "int" : "bool" }),
    };
  const traits: Array<[RegExp, Hint]> = [
    [/one.hot/i, { trait: "one-hot" }],
    [/[{[(]\s*-1\s*,\s*\+?1\s*}|-1 (or|and) \+?1|\+1 (or|and) -1|±1/, { trait: "signs" }],
    [/probabilit/i, { range: [0.05, 0.95] }],
    [/{\s*0\s*,\s*1\s*}|\b0 (or|and) 1\b|\b1 or 0\b|binary|0\/1/i, { type: "int", range: [0, 1] }],
    [/class labels?|(vector|array) of labels|indices|assignments/i, { trait: "labels" }],
    [/covariance|positive.definite/i, { trait: "covariance" }],
  ];
  return {
    ...(axes && { axes }),
    ...(isOpen && { isGuess: true }),
    ...traits.find(([words]) => words.test(passage))?.[1],
  };
}

const whole = (low: number, high: number): Hint => ({ type: "int", axes: [], range: [low, high] });
const real = (low: number, high: number): Hint => ({ type: "float", axes: [], range: [low, high] });
const arrays = (...forms: string[]): Hint[] => forms.map((form) => ({ axes: form.split(",") }));

/** The likeliest meaning first. Names are in snake case, apart from single capitals. */
const USUAL: Array<[RegExp, Hint[]]> = [
  [
    /^(lambda_?\w*|lam(bd?|da)?_?|reg(_\w+)?|regulari[sz]ation\w*|l[12](_\w+)?|penalty|weight_decay)$/,
    [real(0.01, 1)],
  ],
  [/^(lr|learning_rate|gamma|alpha|eta|step(_?size)?|rate)$/, [real(0.01, 0.1)]],
  [/^(eps(ilon)?|tol(erance)?)$/, [{ oneOf: [1e-8] }]],
  [/^((max|num|n)_?)?(iters?|iterations?|epochs?|steps)$/, [whole(2, 8)]],
  [/^(degree|order|deg|power|(max_)?depth)$/, [whole(1, 3)]],
  [/^(n|num)_components$/, [whole(1, 2)]],
  [/^(k|K|k_folds?|folds|dim|(n|num)_\w+|\w+_(size|dim|count)|size|window|bins)$/, [whole(2, 4)]],
  [/^(n|m|N|count)$/, [whole(4, 9)]],
  [/^(stride|pad(ding)?|t)$/, [whole(1, 2), ...arrays("n")]],
  [/^(i|j|idx|index|axis|col(umn)?|feature(_index|_idx)?)$/, [whole(0, 1), { axes: ["n"], trait: "labels" }]],
  [
    /^(ratio|\w+_ratio|frac(tion)?|threshold|momentum|beta_?[12]|decay\w*|keep_prob|discount)$/,
    [real(0.3, 0.9)],
  ],
  [
    /^(sigma2?|std|var(iance)?|bandwidth|temperature|tau|scale|delta|C|length_?scale)$/,
    [real(0.5, 2), { axes: ["d"], range: [0.5, 2] }],
  ],
  [/^(cov(ariance)?\w*)$/, [{ axes: ["d", "d"], trait: "covariance" }]],
  [
    /^(p|q|probs?|probabilities|proba)$/,
    [{ axes: ["n"], trait: "shares" }, { axes: ["n", "k"], trait: "shares" }, whole(1, 3)],
  ],
  [/^(t?x|X|data|features|points|inputs?|samples)_?(new|test|te|val|valid|query)$/, arrays("m,d", "m")],
  [/^(y|Y|labels?|targets?)_?(new|test|te|val|valid)$/, arrays("m", "m,1")],
  [
    /^(X|tx|A|phi|data|dataset|features|points|inputs|samples|matrix|rows)(_?(train|tr|poly|norm|batch))?$|^x_(train|tr)$/,
    arrays("n,d", "n"),
  ],
  [/^x$/, arrays("n", "n,d", "d")],
  [
    /^(y|Y|ys|labels?|targets?|actual|truth|pred(s|ict|icted|ictions?)?|e|errors?|residuals?)(_?(true|pred|hat|train|tr|prob|scores?|batch))?$/,
    arrays("n", "n,1", "n,k"),
  ],
  [
    /^(initial_|init_)?(w|theta|weights?|beta|coefs?|coefficients)(_?(init|\d|in))?$/,
    arrays("d", "d,1", "d,k"),
  ],
  [/^W\d?$/, arrays("d,k", "k,d")],
  [/^(b|bias|intercept)$/, [{ axes: [] }, ...arrays("k", "n", "n,d", "d,k")]],
  [/^(centroids|centers|centres|means|initial_centroids)$/, arrays("k,d")],
  [/^(mu|mean)$/, [...arrays("d"), { axes: [] }]],
  [/^(z|Z|logits|scores)$/, arrays("n,k", "n")],
  [/^(xs|values|v|u|a|vec(tor)?\d?|[xv][12]|arr|row|point)$/, arrays("n", "n,d")],
];
const ANYTHING: Hint[] = [...arrays("n,d", "n"), { axes: [] }, whole(1, 3), ...arrays("d", "d,k", "d,d")];

export function usual(name: string): Hint[] | undefined {
  const spellings = [name, snakeCase(name)];
  return spellings.map((spelt) => USUAL.find(([names]) => names.test(spelt))?.[1]).find(Boolean);
}

export const meaningsOf = (name: string): Hint[] => [...(usual(name) ?? []), ...ANYTHING];

/** Whether the way that a function uses a parameter allows this meaning. */
export function suits(name: string, code: string, { axes, type }: Hint): boolean {
  const isUsed = (form: string): boolean =>
    new RegExp(form.replaceAll("@", `(?<![\\w.])${inPattern(name)}\\b`)).test(code.slice(code.indexOf(")")));
  if (isUsed(String.raw`range\((\w+, *)?@ *[-+,)]`)) return type === "int" && axes?.length === 0;
  if (isUsed(String.raw`@(\.shape\[1\]|\[[\w:]+(, *[\w:]+\]|\]\[)|\[\w+\]\.length)|\(@, *axis *= *1`))
    return Number(axes?.length) > 1;
  return (
    !isUsed(String.raw`(len|enumerate)\(@\)|@(\[|\.(shape|length|map|reduce|dot|T)\b)`) ||
    Number(axes?.length) > 0
  );
}

export const isTarget = (name: string): boolean =>
  /^(y|ys|yval|t|idx|labels?|targets?|classes|actual|truth|assignments|pred(s|ict|icted|ictions?)?)(_|$)/.test(
    snakeCase(name),
  );

/** What targets are, to judge by the words of the step that takes them. */
export function targetsIn(name: string, words: string): Hint {
  if (!isTarget(name)) return {};
  const isPrediction = /pred|hat|prob|score/i.test(name);
  if (isPrediction && /\blog2?\(/.test(words)) return { range: [0.05, 0.95] };
  if (/hinge|svm/i.test(words)) return isPrediction ? {} : { trait: "signs" };
  const isOfClasses =
    /logistic|sigmoid|softmax|classif|accura|entropy|gini|precision|recall|confusion|f1|bayes|knn|neighbo|perceptron|bincount|unique\(|Counter\(/i;
  return isOfClasses.test(words) || /label|class|idx|assign/i.test(name) ? { trait: "labels" } : {};
}
