import type { SyntaxNode } from "@lezer/common";
import { Mutator } from "../../source/changes.ts";
import { PARTS } from "../../source/siblings.ts";
import { childrenOf, itemsOf, type Span } from "../../source/tree.ts";
import { isAlike, isKey, isSet, isTarget, localsOf, unusedIn } from "./names.ts";
import { AROUND, FURTHER_ARGUMENTS, MEANT, TRAPS } from "./slips.ts";
import type { Edit, Suspect } from "./suspects.ts";

const VALUE = /^(VariableName|Number|(Binary|Unary|Call|Member|Parenthesized|Array)Expression)$/;
const PARTS_AS_FIELDS = ["train", "val", "test", "other"];
const LONGEST_BORROWED = 24;

const put = (node: SyntaxNode, text: string, { from, to }: Span = node): Edit => ({
  node,
  patches: [{ from, to, text }],
});

export class Editor {
  readonly #locals: Map<string, SyntaxNode>;
  readonly #unused: string[];
  /** The expressions that something else could stand for. */
  readonly #values: SyntaxNode[];
  readonly #language: "python" | "javascript";
  readonly #text: (node: SyntaxNode | null | undefined) => string;

  constructor(readonly suspect: Suspect) {
    this.#text = (node) => suspect.text(node);
    this.#language = suspect.isPython ? "python" : "javascript";
    this.#locals = localsOf(suspect);
    this.#unused = unusedIn(suspect).map(this.#text);
    this.#values = this.#named(VALUE).filter((node) => this.#isValue(node));
  }

  traps(): Edit[] {
    return this.#named(/(Expression|ArrowFunction|(Assign|Update)Statement)$/).flatMap((node) => {
      const text = this.#text(node);
      return TRAPS[this.#language].flatMap(([trap, cure]) =>
        trap.test(text) ? put(node, text.replace(trap, cure)) : [],
      );
    });
  }

  /** Another of the student's own functions of one argument, such as their `mean` for their `sum`. */
  otherHelpers(): Edit[] {
    return this.#values.flatMap((node) => {
      const argument =
        /^(Call|Member)/.test(node.name) &&
        (node.getChild("ArgList")?.getChild("Expression") ?? node.firstChild);
      return argument
        ? this.suspect.helpers.map((name) => put(node, `${name}(${this.#text(argument)})`))
        : [];
    });
  }

  /** A call that was left out: of one of their functions, or of one that the suspect makes elsewhere. */
  callsAdded(): Edit[] {
    const callees = this.#named(/^ArgList$/).flatMap((list) =>
      itemsOf(list).length === 1 ? this.#text(list.prevSibling) : [],
    );
    const short = callees.filter((callee) => /^[\w.]+$/.test(callee));
    return this.wrapped([...new Set([...short, ...this.suspect.helpers])].map((callee) => `${callee}(§)`));
  }

  /** Another operator, number or function. */
  words(): Edit[] {
    const { source, isPython, node: top, nodes } = this.suspect;
    const mutations = new Mutator(source, isPython).changesIn(top);
    return [
      ...mutations.flatMap(({ node, ...patch }) =>
        /^(\+\+|--)$/.test(patch.text) ? [] : { node, patches: [patch] },
      ),
      ...nodes.flatMap((node) => (MEANT.get(this.#text(node)) ?? []).map((meant) => put(node, meant))),
    ];
  }

  /** A result that is thrown away was meant to be returned or kept. */
  resultsKept(): Edit[] {
    return this.#named(/^ExpressionStatement$/).flatMap((node) => {
      const names =
        this.#text(node)
          .match(/\w+/g)
          ?.filter((name) => this.#locals.has(name)) ?? [];
      return ["return", ...names.map((name) => `${name} =`)].map((keep) =>
        put(node, `${keep} ${this.#text(node)}`),
      );
    });
  }

  /** The training, validation or test part: of a field, or of two arguments at once. */
  otherParts(): Edit[] {
    const pairs = this.#pairs().map(([node, next]) => ({ node, from: node.from, to: next.to }));
    const fields = this.#named(/^(PropertyName|String)$/).map((node) => ({
      node,
      from: node.from,
      to: node.to,
    }));
    return [...fields, ...pairs].flatMap(({ node, ...span }) =>
      PARTS_AS_FIELDS.map((part) => {
        const spelt = (old: string): string =>
          /^[A-Z]/.test(old) ? part[0].toUpperCase() + part.slice(1) : part;
        return put(
          node,
          this.suspect.source.slice(span.from, span.to).replace(new RegExp(PARTS, "g"), spelt),
          span,
        );
      }),
    );
  }

  /** A name that nothing reads was probably meant, or else one that is spelt alike. */
  otherNames(areLikely: boolean): Edit[] {
    return this.#named(/^VariableName$/)
      .filter((node) => ![undefined, node].includes(this.#locals.get(this.#text(node))) && !isKey(node))
      .filter(({ parent }) => parent?.name !== "PostfixExpression")
      .flatMap((node) =>
        this.#namesAt(node)
          .filter((name) => areLikely === (this.#unused.includes(name) || isAlike(name, this.#text(node))))
          .map((name) => put(node, name)),
      );
  }

  /** Without a call, an index or a pair of brackets. */
  leftOut(): Edit[] {
    return this.#values.flatMap((node) => {
      const [first, second] = childrenOf(node);
      const inner = {
        CallExpression: [first?.firstChild, ...itemsOf(node.lastChild).map(([argument]) => argument)],
        ParenthesizedExpression: [second],
        MemberExpression: [first],
      }[node.name];
      return (inner ?? []).flatMap((part) =>
        part && this.#isValue(part) ? put(node, this.#text(part)) : [],
      );
    });
  }

  /** A bracket closes or opens one term too early or too late. */
  regrouped(): Edit[] {
    return this.#named(/^BinaryExpression$/).flatMap((node) => {
      const [left, , right] = childrenOf(node);
      const rest = this.suspect.source.slice(left.to, node.to);
      const around = (from = 0, to = 0): Edit =>
        put(node, `(${this.suspect.source.slice(from, to)})`, { from, to });
      const closer = node.nextSibling?.name === ")" && node.nextSibling;
      return [
        left.name === node.name && around(left.lastChild?.from, node.to),
        right?.name === node.name && around(node.from, right.firstChild?.to),
        this.#text(left).endsWith(")") && put(node, `${rest})`, { from: left.to - 1, to: node.to }),
        closer && put(node, `)${rest}`, { from: left.to, to: closer.to }),
      ].flatMap((edit) => edit || []);
    });
  }

  /** Two neighbours in a list, or the two sides of an assignment or an operator. */
  swapped(): Edit[] {
    const sides = this.#named(/^(AssignStatement|AssignmentExpression|BinaryExpression)$/).map((node) => [
      node.firstChild,
      node.lastChild,
    ]);
    return [...this.#pairs(), ...(sides as SyntaxNode[][])].map(([a, b]) => ({
      node: a.parent as SyntaxNode,
      patches: [...put(a, this.#text(b)).patches, ...put(b, this.#text(a)).patches],
    }));
  }

  withUnused(): Edit[] {
    return this.#combinedWith(this.#unused);
  }

  /** With a variable of the same statement, which is likelier than another. */
  withNeighbours(): Edit[] {
    return this.#combinedWith([...this.#locals.keys()], (node, term) => {
      let statement = node;
      while (statement.parent && !statement.type.is("Statement")) statement = statement.parent;
      return this.#text(statement).split(/\W+/).includes(term);
    });
  }

  /** A keyword argument that one call has may be the one that another lacks. */
  keywordsCopied(): Edit[] {
    const items = this.#named(/^ArgList$/).flatMap(itemsOf);
    return this.furtherArguments(
      items.flatMap((item) => (isKey(item[0]) ? item.map(this.#text).join("") : [])),
    );
  }

  furtherArguments(further = [...FURTHER_ARGUMENTS[this.#language], ...this.#parameters()]): Edit[] {
    return this.#named(/^ArgList$/).flatMap((list) =>
      further.map((argument) => {
        const comma = itemsOf(list).length > 0 ? ", " : "";
        return put(list.parent as SyntaxNode, `${comma}${argument})`, { from: list.to - 1, to: list.to });
      }),
    );
  }

  wrapped(patterns = AROUND[this.#language]): Edit[] {
    return patterns.flatMap((pattern) =>
      this.#values.map((node) => {
        const inner = /^(Binary|Unary|Number)/.test(node.name) ? `(${this.#text(node)})` : this.#text(node);
        const whole = pattern.split("§").join(inner);
        return put(node, pattern.startsWith("...") ? whole : `(${whole})`);
      }),
    );
  }

  /** What the function works out elsewhere, or the size of a parameter. */
  borrowed(): Edit[] {
    const parts = this.#values.filter(
      ({ name, from, to }) => /^(Call|Member)/.test(name) && to - from <= LONGEST_BORROWED,
    );
    const sizes = this.#parameters().map((name) =>
      this.suspect.isPython ? `len(${name})` : `${name}.length`,
    );
    const siblings = parts.flatMap((part) =>
      PARTS_AS_FIELDS.map((field) => this.#text(part).replace(/(?<=\.|\[")(train|val|test|other)\b/, field)),
    );
    return this.wrapped([...new Set([...sizes, ...siblings])]);
  }

  /** A variable in the place of a longer expression. */
  shortened(): Edit[] {
    return this.#values
      .filter(({ firstChild, name }) => firstChild || name === "Number")
      .flatMap((node) => this.#namesAt(node).map((name) => put(node, name)));
  }

  /** A factor, a divisor, a term or a lookup was forgotten. */
  combined(): Edit[] {
    const sizes = this.#values
      .map(this.#text)
      .filter((part) => /^len\(\w+\)$|\.(length|size|shape\[\d\])$/.test(part));
    return this.#combinedWith([...new Set([...sizes, ...this.#locals.keys()])]);
  }

  #combinedWith(terms: string[], fits = (_node: SyntaxNode, _term: string) => true): Edit[] {
    return ["§ + ¤", "§ / ¤", "§ * ¤", "¤[§]", "§ - ¤"].flatMap((pattern) =>
      terms.flatMap((term) =>
        this.wrapped([pattern.split("¤").join(term)]).filter(({ node }) => fits(node, term)),
      ),
    );
  }

  #named(name: RegExp): SyntaxNode[] {
    return this.suspect.nodes.filter((node) => name.test(node.name));
  }

  #isValue(node: SyntaxNode): boolean {
    if (
      node.nextSibling?.name === "ArgList" ||
      node.parent?.name === "PostfixExpression" ||
      isSet(node) ||
      isTarget(node) ||
      isKey(node)
    )
      return false;
    return node.name !== "VariableName" || this.#locals.has(this.#text(node));
  }

  #parameters(): string[] {
    return [...this.#locals].flatMap(([name, { parent }]) => (parent?.name === "ParamList" ? name : []));
  }

  /** Those that may have a value there. A comprehension sets its own after it uses them. */
  #namesAt({ from }: SyntaxNode): string[] {
    return [...this.#locals].flatMap(([name, first]) =>
      first.from < from || first.parent?.name.includes("Comprehension") ? name : [],
    );
  }

  #pairs(): SyntaxNode[][] {
    return this.#named(/^(ArgList|TupleExpression|ArrayExpression)$/).flatMap((list) => {
      const items = childrenOf(list).filter((item) => VALUE.test(item.name) && !isKey(item));
      return items.slice(1).map((item, i) => [items[i], item]);
    });
  }
}
