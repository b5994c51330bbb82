// Which edges are drawn, and how two networks are matched.
import { expect, test } from "vitest";
import { unite } from "../../www/compare/union";
import { filterEdges } from "../../www/network/filter";
import { settle } from "../../www/picture/forces";

const network = (names, pairs, directed = false) => ({
  kind: directed ? "lagged" : "undirected",
  confidence: "probability",
  nodes: [...names].map((name) => ({ name, kind: "continuous", levels: [] })),
  edges: pairs.split(" ").map(([a, b, sign]) => ({
    source: names.indexOf(a),
    target: names.indexOf(b),
    sign: sign === "-" ? -1 : 1,
    edge_type: "cc",
    probability: sign === "?" ? 0.3 : 1,
  })),
});

const drawn = (of, filter) => filterEdges(of, { min_confidence: 0, hidden: [], ...filter }).edges;

test("a neighbourhood comes ring by ring, and follows only edges that pass the filters", () => {
  const chain = network("abcdef", "de cd bc ab- ac? ef");
  expect(drawn(chain, { focus: { node: "a", steps: 1 } })).toEqual([3, 4, 2]);
  expect(drawn(chain, { focus: { node: "a", steps: 2 } })).toEqual([3, 4, 1, 2]);
  expect(drawn(chain, { focus: { node: "a", steps: 2 }, min_confidence: 0.5 })).toEqual([3, 2]);
  expect(drawn(chain, { hidden: ["negative"], max_edges: 4 })).toEqual([0, 1, 2, 4]);
});

test("a hub's neighbourhood opens on its strongest edges and what lies beyond those, and can show the rest", () => {
  const spokes = Array.from({ length: 500 }, (_, leaf) => ({ source: 0, target: 1 + leaf }));
  const beyond = [500, 1].map((source, at) => ({ source, target: 501 + at }));
  const hub = { nodes: Array.from({ length: 503 }, (_, node) => ({ name: `${node}` })), edges: [...spokes, ...beyond] };
  const around = (steps, max_edges) => drawn(hub, { focus: { node: "0", steps }, max_edges });
  const strongest = [...Array(120).keys()];
  expect(around(1)).toEqual(strongest);
  expect(around(2)).toEqual([...strongest, 501]);
  expect(around(2, 1000).slice(-2)).toEqual([499, 500]);
});

test("networks are matched by name, and by direction only if both have it", () => {
  const [first, second] = [network("abc", "ab bc cb", true), network("dcba", "ba bc cd", true)];
  expect(unite(first, second).counts).toEqual({ both: 1, first: 2, second: 1, apart: 1 });
  expect(unite(first, { ...second, kind: "undirected" }).counts).toEqual({ both: 2, first: 0, second: 0, apart: 1 });
});

test("a layout settles, follows its seed, holds pins and keeps joined nodes close", () => {
  const places = (seed) => {
    const start = new Float64Array(40).fill(Number.NaN).fill(5, 0, 2);
    const ends = Uint32Array.from({ length: 38 }, (_, end) => Math.ceil(end / 2));
    const job = {
      start,
      fixed: new Uint8Array(20).fill(1, 0, 1),
      ends,
      pull: new Float32Array(19).fill(1),
      heat: 1,
      seed,
    };
    return [...settle(job)].at(-1).places;
  };
  const laid = places(1);
  const apart = (a, b) => Math.hypot(laid[2 * a] - laid[2 * b], laid[2 * a + 1] - laid[2 * b + 1]);
  const mean = (gap) =>
    Array.from({ length: 20 - gap }, (_, node) => apart(node, node + gap)).reduce((a, b) => a + b) / (20 - gap);
  expect(places(1)).toEqual(laid);
  expect(places(2)).not.toEqual(laid);
  expect([laid[0], laid[1]]).toEqual([5, 5]);
  expect(mean(1)).toBeLessThan(mean(6) / 2);
});
