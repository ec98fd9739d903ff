/** The one generator of seedrandom that the host needs, without the weight of the rest. */
declare module "seedrandom/lib/alea.js" {
  export default function alea(seed: string): () => number;
}
