import { canonicalName } from "../../../../values/shape.ts";

const { freeze } = Object;
let stepNames: string[] = [];

/** Frozen objects must let these be replaced, or calls between their methods would not be seen. */
export function keepReplaceable(steps: string[]): void {
  stepNames = steps.map(canonicalName);
}

/** Takes the place of `Object.freeze`. */
export function freezeAllButSteps<Holder>(holder: Holder): Holder {
  if (stepNames.length === 0 || Object(holder) !== holder || Array.isArray(holder)) return freeze(holder);
  const properties = Object.getOwnPropertyDescriptors<Record<PropertyKey, unknown>>(Object(holder));
  const isStep = (key: string | symbol): boolean => stepNames.includes(canonicalName(String(key)));
  for (const key of Reflect.ownKeys(properties)) {
    if (properties[key].writable && !isStep(key)) Object.defineProperty(holder, key, { writable: false });
  }
  return Object.seal(holder);
}
