import { createHash } from "node:crypto";
import { groupBy } from "../collections.ts";
import type { Language } from "../intake/submission.ts";
import { nearestPairs, type Pair } from "./pairs.ts";

export interface Work {
  language: Language;
  /** A sketch's hashes. */
  hashes: Uint32Array;
}

/** Works that are about equally alike. A ring of copies is one lead, however many pairs it holds. */
export interface Lead {
  closest: Pair;
  /** The similarity of the weakest pair that holds the lead together. */
  weakest: number;
  members: number[];
}

export interface Ranking {
  /** Most similar first. */
  leads: Lead[];
  /** The fingerprints that counted for nothing, because most of the class has them. */
  ignored: Set<number>;
  /** Sets of identical works with too little code of their own to be a lead, the largest first. */
  setAside: number[][];
}

/** A lead is this many times as similar as the typical work is to its nearest, within these bounds. */
const STANDS_OUT = { factor: 2, least: 0.2, most: 0.7 };
/** With fewer works, the copies themselves could be what is typical. */
const ENOUGH_FOR_TYPICAL = 20;
/** A pair joins a lead only at this share of the lead's closest, so that chance never swallows a copy. */
const RING_SHARE = 0.75;
/** A few students who chose another language are not a class with conventions of its own. */
const SMALL_CLASS = 8;

export function rankLeads(works: Work[]): Ranking {
  const ignored = new Set<number>();
  const sets = identicalSets(works.map(({ hashes }) => hashes));
  const blank = [...works.keys()].filter((work) => works[work].hashes.length === 0);
  const slight = [blank];
  const pairs = (["javascript", "python"] as const).flatMap((language) => {
    const peers = sets.filter(([first]) => works[first].language === language);
    const population = Math.max(peers.length, Math.min(sets.length, SMALL_CLASS));
    const found = nearestPairs(
      peers.map(([first]) => works[first].hashes),
      population,
    );
    for (const hash of found.common) ignored.add(hash);
    slight.push(...peers.filter((_, index) => !found.substantial[index]));
    const copies = peers
      .filter((_, index) => found.substantial[index])
      .flatMap(([left, ...others]) => others.map((right) => ({ left, right, similarity: 1 })));
    const threshold = thresholdFor(found.typical, peers.length);
    const near = found.pairs
      .filter(({ similarity }) => similarity >= threshold)
      .map((pair) => ({ ...pair, left: peers[pair.left][0], right: peers[pair.right][0] }));
    return copies.concat(near);
  });
  const setAside = slight.filter((set) => set.length > 1).sort((a, b) => b.length - a.length);
  return { leads: gather(pairs, works.length), ignored, setAside };
}

/** The larger the class, the nearer somebody comes to each work by chance. */
function thresholdFor(typical: number, count: number): number {
  const { factor, least, most } = STANDS_OUT;
  if (count < ENOUGH_FOR_TYPICAL) return least;
  return Math.min(most, Math.max(least, factor * typical));
}

/** Identical works count once. Otherwise a large ring would pass for what the class shares. */
function identicalSets(sketches: Uint32Array[]): number[][] {
  const digestOf = (work: number): string => createHash("sha1").update(sketches[work]).digest("base64");
  const started = [...sketches.keys()].filter((work) => sketches[work].length > 0);
  return [...groupBy(started, digestOf).values()];
}

/** Goes down the pairs, passing over those that closer ones already link. */
function gather(pairs: Pair[], count: number): Lead[] {
  const parents = Array.from({ length: count }, (_, work) => work);
  const rootOf = (work: number): number => {
    let root = work;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  };
  const leads = new Set<Lead>();
  const latest = new Map<number, Lead>();
  for (const pair of pairs.toSorted((a, b) => b.similarity - a.similarity)) {
    if (rootOf(pair.left) === rootOf(pair.right)) continue;
    parents[rootOf(pair.left)] = rootOf(pair.right);
    const [smaller, larger] = [pair.left, pair.right]
      .map((work): Lead => {
        const lead = latest.get(work);
        const joins = lead && pair.similarity >= RING_SHARE * lead.closest.similarity;
        return joins ? lead : { closest: pair, weakest: pair.similarity, members: [work] };
      })
      .sort((a, b) => a.members.length - b.members.length);
    if (smaller.closest.similarity > larger.closest.similarity) larger.closest = smaller.closest;
    larger.weakest = pair.similarity;
    for (const work of smaller.members) larger.members.push(work);
    for (const work of [...smaller.members, pair.left, pair.right]) latest.set(work, larger);
    leads.delete(smaller);
    leads.add(larger);
  }
  return [...leads].sort((a, b) => b.closest.similarity - a.closest.similarity);
}
