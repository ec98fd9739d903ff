import type { SyntaxNode } from "@lezer/common";
import { COMMUTATIVE, OPERATORS, PARTS, SIBLINGS, WRAPPERS } from "./siblings.ts";
import { childrenOf, type Edit, itemsOf } from "./tree.ts";

/** One small edit of a source. */
export interface Change extends Edit {
  /** What it changes, or lies in. */
  node: SyntaxNode;
}

/** Types and wording change no result. */
const INERT = /^(Type(?!of)\w+|InterfaceDeclaration|Decorator|FormatString|TemplateString|ImportStatement)$/;
/** No case makes the solution raise, and nothing compares what it prints. */
const ASIDE = /^(raise\b|throw\b|assert\b|print\s*\(|(console|logging|logger|warnings|plt)\.\w+\s*\()/;
const ATOM = /^(VariableName|Number|CallExpression|MemberExpression|ParenthesizedExpression)$/;

const isAtom = ({ name }: SyntaxNode): boolean => ATOM.test(name);

/** The slips that people make, for Python and for JavaScript: the two grammars name their nodes alike. */
export class Mutator {
  constructor(
    private readonly source: string,
    private readonly isPython: boolean,
  ) {}

  changesIn(node: SyntaxNode, top = node): Change[] {
    if (INERT.test(node.name) || this.#isAside(node)) return [];
    const own = this.#changesOf(node, top).filter(
      ({ from, to, text }) => text !== this.source.slice(from, to),
    );
    return [...own, ...childrenOf(node).flatMap((child) => this.changesIn(child, top))];
  }

  /** Stops the program if it comes to the statement that holds this node. */
  tripwireAt(node: SyntaxNode): Change {
    let statement = node;
    const isInBlock = ({ name, parent }: SyntaxNode): boolean =>
      /(Statement|Declaration|Definition)$/.test(name) &&
      /^(Body|Block|Script|\w+Statement|StatementGroup|SwitchBody)$/.test(parent?.name ?? "");
    while (!isInBlock(statement) && statement.parent) statement = statement.parent;
    // A Python block ends with its line break.
    const to = statement.from + this.#text(statement).trimEnd().length;
    return {
      node: statement,
      from: statement.from,
      to,
      text: this.isPython ? "raise SystemExit" : "throw new Error();",
    };
  }

  #text(node: SyntaxNode | null | undefined): string {
    return node ? this.source.slice(node.from, node.to) : "";
  }

  #isAside(node: SyntaxNode): boolean {
    if (node.name !== "IfStatement") return node.name.endsWith("Statement") && ASIDE.test(this.#text(node));
    const body = node.lastChild as SyntaxNode;
    const statements = /^(Body|Block)$/.test(body.name) ? body.getChildren("Statement") : [body];
    return (
      !node.getChild("else") && !node.getChild("elif") && statements.every((each) => this.#isAside(each))
    );
  }

  #changesOf(node: SyntaxNode, top: SyntaxNode): Change[] {
    const text = this.#text(node);
    const children = childrenOf(node).filter(({ name }) => !name.endsWith("Comment"));
    const becomes = (...texts: string[]): Change[] => texts.map((other) => this.#put(node, other));
    switch (node.name) {
      case "ArithOp":
      case "CompareOp":
      case "UpdateOp":
      case "LogicOp":
      case "BitOp":
      case "and":
      case "or":
        return node.parent?.name === "UnaryExpression" ? [] : becomes(...(OPERATORS.get(text) ?? []));
      case "BinaryExpression":
        return this.#ofTerms(node, children);
      case "UnaryExpression":
        return /^(-|~|!|not)$/.test(this.#text(children[0])) ? becomes(this.#text(children[1])) : [];
      case "Number":
        return becomes(...this.#numbersNear(node));
      case "Boolean":
      case "BooleanLiteral":
        return becomes(this.#truth(!/true/i.test(text)));
      case "PropertyName":
        return node.parent?.nextSibling?.name === "ArgList" ? becomes(...(SIBLINGS.get(text) ?? [])) : [];
      case "VariableName":
        return becomes(...this.#namesLike(node, top));
      case "MemberExpression":
        return text.endsWith(".T") ? becomes(text.slice(0, -2)) : this.#ofIndices(children.slice(1));
      case "Subscript":
        return this.#ofIndices(children);
      case "Slice":
        return children.flatMap((bound) =>
          bound.name === ":" ? [] : [this.#put(bound, ""), ...this.#offByOne(bound)],
        );
      case "CallExpression":
        return this.#ofCall(node);
      case "ReturnStatement":
        return children[2]?.name === "," && children[3] ? [this.#swap(children[1], children[3])] : [];
      case "ConditionalExpression":
        return [children[this.isPython ? 0 : 2], children[4]].map((branch) =>
          this.#put(node, this.#text(branch)),
        );
      case "IfStatement":
        return children
          .filter((_, i) => /^(if|elif)$/.test(children[i - 1]?.name))
          .flatMap((test) => [true, false].map((truth) => this.#put(test, `(${this.#truth(truth)})`)));
      default:
        return this.#canBeLeftOut(node, top) ? becomes(this.isPython ? "pass" : ";") : [];
    }
  }

  #put(node: SyntaxNode, text: string): Change {
    return { node, from: node.from, to: node.to, text };
  }

  #swap(a: SyntaxNode, b: SyntaxNode, shown = (node: SyntaxNode) => this.#text(node)): Change {
    return { node: a, from: a.from, to: b.to, text: shown(b) + this.source.slice(a.to, b.from) + shown(a) };
  }

  #truth(truth: boolean): string {
    return this.isPython ? String(truth).replace(/^./, (first) => first.toUpperCase()) : String(truth);
  }

  #ofTerms(node: SyntaxNode, children: SyntaxNode[]): Change[] {
    const [left, right] = [children[0], children.at(-1) as SyntaxNode];
    const operator = children
      .slice(1, -1)
      .map((child) => this.#text(child))
      .join(" ");
    const negated = { in: "not in", "not in": "in", is: "is not", "is not": "is" }[operator];
    if (negated && this.isPython) return [{ node, from: left.to, to: right.from, text: ` ${negated} ` }];
    if (!/^([-+*/%@&|]+|and|or)$/.test(operator)) return [];
    const bracketed = (term: SyntaxNode): string =>
      isAtom(term) ? this.#text(term) : `(${this.#text(term)})`;
    return [
      ...[left, right].flatMap((term) => (term.name === "Number" ? [] : [this.#put(node, this.#text(term))])),
      ...(/^(-|\/|\/\/|@)$/.test(operator) ? [this.#swap(left, right, bracketed)] : []),
    ];
  }

  #numbersNear(node: SyntaxNode): string[] {
    const text = this.#text(node).replaceAll("_", "");
    const number = Number(text);
    if (!Number.isFinite(number)) return [];
    if (number === 0) return [text.includes(".") ? "1.0" : "1"];
    // A guard or a limit on iterations means much the same when it is a little off.
    if (number < 1e-5) return ["0.0"];
    if (!/^\d+$/.test(text)) return [`${number * 2}`.replace(/^\d+$/, "$&.0")];
    return number >= 100 ? [`${Math.floor(number / 10)}`] : [`${number + 1}`, `${number - 1}`];
  }

  /** A sibling function, or the same thing of another part of the data, such as `x_test` for `x_train`. */
  #namesLike(node: SyntaxNode, top: SyntaxNode): string[] {
    const name = this.#text(node);
    if (node.nextSibling?.name === "ArgList") {
      return (SIBLINGS.get(name) ?? []).filter((other) => /^(min|max|any|all)$/.test(other));
    }
    const isSet =
      /^(ParamList|\w+Definition)$/.test(node.parent?.name ?? "") ||
      /^\s*(,\s*\w+\s*)*=[^=]/.test(this.source.slice(node.to, top.to));
    const earlier = new Set(this.source.slice(top.from, node.from).match(/\w+/g));
    const stem = (word: string): string => word.replace(PARTS, "\0");
    return isSet ? [] : [...earlier].filter((word) => stem(word) === stem(name));
  }

  #offByOne(node: SyntaxNode): Change[] {
    const isPlain = isAtom(node) && node.name !== "Number";
    return isPlain ? ["+", "-"].map((sign) => this.#put(node, `${this.#text(node)} ${sign} 1`)) : [];
  }

  #ofIndices(parts: SyntaxNode[]): Change[] {
    if (parts[0]?.name !== "[") return [];
    const indices = parts.filter(({ name }) => !/^[[\],]$/.test(name));
    return [
      ...indices.flatMap((index) => (index.name === "VariableName" ? [this.#put(index, "0")] : [])),
      ...(indices.length === 2 ? [this.#swap(indices[0], indices[1])] : []),
    ];
  }

  #ofCall(node: SyntaxNode): Change[] {
    const list = node.getChild("ArgList");
    const name = /\w*$/.exec(this.#text(node.firstChild))?.[0] ?? "";
    const items = list?.getChild("for") ? [] : itemsOf(list);
    const plain = items.flatMap((item) => (item.length === 1 ? item : []));
    const keywords = items.flatMap((item, i) => {
      if (item[1]?.name !== "AssignOp") return [];
      const [start, end] = [item[0].from, (item.at(-1) as SyntaxNode).to];
      const [from, to] =
        i > 0
          ? [(items[i - 1].at(-1) as SyntaxNode).to, end]
          : [start, items[1]?.[0].from ?? Number(list?.to) - 1];
      return [{ node, from, to, text: "" }];
    });
    return [
      ...keywords,
      ...(plain.length > 1 && !COMMUTATIVE.test(name) ? [this.#swap(plain[0], plain[1])] : []),
      ...(plain.length === 1 && WRAPPERS.test(name) ? [this.#put(node, `(${this.#text(plain[0])})`)] : []),
      ...(/^a?range$/.test(name) ? plain.flatMap((bound) => this.#offByOne(bound)) : []),
    ];
  }

  /** Without a name's first assignment, the code would only crash. */
  #canBeLeftOut(node: SyntaxNode, top: SyntaxNode): boolean {
    if (node.name === "ExpressionStatement") return !/^["']|^[rbuf]+["']/i.test(this.#text(node));
    if (node.name !== "AssignStatement") return /^(Update|Break|Continue)Statement$/.test(node.name);
    const target = node.firstChild;
    const earlier: string[] =
      this.source
        .slice(top.from, node.from)
        .replace(/"""[\s\S]*?"""|#.*/g, "")
        .match(/\w+/g) ?? [];
    return target?.name !== "VariableName" || earlier.includes(this.#text(target));
  }
}
