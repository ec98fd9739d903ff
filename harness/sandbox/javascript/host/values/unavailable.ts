const placeholders = new WeakSet<object>();

/** Stands for something that students cannot have. Naming it or any part of it is free, and using it throws. */
export function unavailable(message: string): object {
  function refuse(): never {
    throw new Error(message);
  }
  const placeholder: object = new Proxy(refuse, {
    get(target, key) {
      if (key === "prototype") return target.prototype;
      if (key === "then") return undefined;
      return key === Symbol.toPrimitive || key === Symbol.iterator ? refuse : placeholder;
    },
    apply: refuse,
    construct: refuse,
  });
  placeholders.add(placeholder);
  return placeholder;
}

export function isUnavailable(value: unknown): value is () => never {
  return placeholders.has(value as object);
}
