import { fromNode } from "../runtime.ts";

/** Seeded, so that a generator that seeds itself still gives verdicts that repeat. */
const { random } = Math;

function getRandomValues<Values extends Uint8Array | Uint32Array>(array: Values): Values {
  for (let index = 0; index < array.length; index++) array[index] = random() * 2 ** 32;
  return array;
}

function randomInt(first: number, second?: number): number {
  const [low, high] = second === undefined ? [0, first] : [first, second];
  return low + Math.floor(random() * (high - low));
}

const randomUUID = (): string =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => randomInt(16).toString(16));

export const WEB_CRYPTO = { getRandomValues, randomUUID };

export const CRYPTO_MODULE = {
  ...WEB_CRYPTO,
  webcrypto: WEB_CRYPTO,
  randomInt,
  randomBytes: (size: number) => getRandomValues(fromNode().Buffer.alloc(size)),
};
