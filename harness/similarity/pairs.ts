/** Works are named by their place in the list that was compared. */
export interface Pair {
  left: number;
  right: number;
  /** From 0 to 1. */
  similarity: number;
}

export interface Comparison {
  pairs: Pair[];
  /** The median work's similarity to its nearest. */
  typical: number;
  /** The fingerprints that most of the class has. */
  common: number[];
  /** For each work, whether it has enough code of its own for a copy of it to mean anything. */
  substantial: boolean[];
}

/** Less shared code than this, in fingerprints that nobody else has, is about five lines: chance. */
const MIN_EVIDENCE = 15;
/** How many other holders of its fingerprints one work may meet, which keeps the search linear. */
const VISITS = 1500;
const VISITS_PER_FINGERPRINT = 24;
const CANDIDATES = 4;

/** Which works hold each fingerprint, in typed arrays, as a class can have millions. */
class Holders {
  /** For each work, the ascending ids of its fingerprints. */
  readonly held: Uint32Array[];
  readonly hashes: Uint32Array;
  /** The holders of fingerprint `id` are `works[starts[id]]` to `works[starts[id + 1] - 1]`. */
  private readonly starts: Uint32Array;
  private readonly works: Uint32Array;

  constructor(sketches: Uint32Array[]) {
    const count = sketches.length;
    const keys = new Float64Array(sketches.reduce((sum, hashes) => sum + hashes.length, 0));
    let next = 0;
    sketches.forEach((hashes, work) => {
      for (const hash of hashes) keys[next++] = hash * count + work;
    });
    keys.sort();

    this.held = sketches.map((hashes) => new Uint32Array(hashes.length));
    this.works = new Uint32Array(keys.length);
    const hashes = new Uint32Array(keys.length);
    const starts = new Uint32Array(keys.length + 1);
    const filled = new Uint32Array(count);
    let ids = 0;
    keys.forEach((key, place) => {
      const hash = Math.floor(key / count);
      const work = key - hash * count;
      if (ids === 0 || hashes[ids - 1] !== hash) hashes[ids++] = hash;
      starts[ids] = place + 1;
      this.works[place] = work;
      this.held[work][filled[work]++] = ids - 1;
    });
    this.hashes = hashes.slice(0, ids);
    this.starts = starts.slice(0, ids + 1);
  }

  count(id: number): number {
    return this.starts[id + 1] - this.starts[id];
  }

  /** Ascending. */
  of(id: number): Uint32Array {
    return this.works.subarray(this.starts[id], this.starts[id + 1]);
  }
}

/**
 * Finds each work's nearest others among distinct works of one language.
 * `population` is the class size against which a fingerprint is common or rare.
 */
export function nearestPairs(sketches: Uint32Array[], population: number): Comparison {
  const holders = new Holders(sketches);
  const weights = Float32Array.from(holders.hashes, (_, id) => weightOf(holders.count(id), population));
  const totals = holders.held.map((ids) => ids.reduce((sum, id) => sum + weights[id], 0));
  const votes = new Float64Array(sketches.length);
  const nearest = new Float64Array(sketches.length);
  const pairs = holders.held.flatMap((ids, left) =>
    candidates(left, holders, weights, votes).flatMap((right) => {
      const shared = sharedWeight(ids, holders.held[right], weights);
      const similarity = shared / Math.sqrt(totals[left] * totals[right]);
      nearest[left] = Math.max(nearest[left], similarity);
      return shared < MIN_EVIDENCE ? [] : [{ left, right, similarity }];
    }),
  );
  return {
    pairs,
    typical: nearest.sort()[sketches.length >> 1],
    common: Array.from(holders.hashes.filter((_, id) => weights[id] === 0)),
    substantial: totals.map((total) => total >= MIN_EVIDENCE),
  };
}

/** 1 for code that at most two works have, falling to 0 for what most of the class has. */
function weightOf(holders: number, population: number): number {
  if (holders <= 2) return 1;
  // Three alike in a class of five are more likely a ring than a convention.
  const most = holders > population / 2 && holders >= Math.min(4, population);
  return most ? 0 : Math.log(population / holders) / Math.log(population / 2);
}

/** The works that share most of this one's rarest fingerprints. `votes` is scratch space, left zeroed. */
function candidates(work: number, holders: Holders, weights: Float32Array, votes: Float64Array): number[] {
  const rarestFirst = holders.held[work]
    .filter((id) => weights[id] > 0 && holders.count(id) > 1)
    .sort((a, b) => weights[b] - weights[a]);
  const met: number[] = [];
  let visits = 0;
  for (const id of rarestFirst) {
    if (visits >= VISITS) break;
    const others = holders.of(id);
    // Meeting only the first holders of a widespread fingerprint leads a whole ring to the same few works.
    for (let place = 0; place < Math.min(others.length, VISITS_PER_FINGERPRINT); place++, visits++) {
      const other = others[place];
      if (other === work) continue;
      if (votes[other] === 0) met.push(other);
      votes[other] += weights[id];
    }
  }
  const best = met.sort((a, b) => votes[b] - votes[a]).slice(0, CANDIDATES);
  for (const other of met) votes[other] = 0;
  return best;
}

function sharedWeight(left: Uint32Array, right: Uint32Array, weights: Float32Array): number {
  let shared = 0;
  let place = 0;
  for (const id of left) {
    while (place < right.length && right[place] < id) place++;
    if (right[place] === id) shared += weights[id];
  }
  return shared;
}
