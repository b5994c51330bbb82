// Large values, cut up for the worker and written as JSON.
import { expect, test } from "vitest";
import { cut, restore } from "../../www/engine/pieces";
import { jsonOf } from "../../www/state/json";

const long = (length) => Array.from({ length }, (_, at) => (at % 7 === 0 ? undefined : { at, name: `“${at}”` }));

const project = () => ({
  absent: undefined,
  'odd "key"': null,
  runs: [{ edges: long(9000), numbers: Array(5000).fill(1.5) }, undefined, { edges: long(3), more: long(3001) }],
});

test.each([
  [project()],
  [long(7000)],
  [{ bytes: new Uint8Array(9000), sets: new Map([[1, 2]]) }],
  ["text"],
  [undefined],
])("a value is the same after it is cut up and restored (%#)", (whole) => {
  const before = structuredClone(whole);
  const { frame, pieces } = structuredClone(cut(whole));
  for (const piece of pieces) restore(frame, piece);
  expect(frame).toStrictEqual(before);
  expect(whole).toStrictEqual(before);
});

test("only long lists leave the frame", () => {
  const [first, , last] = cut(project()).frame.runs;
  expect([first.edges, first.numbers, last.edges, last.more].map(({ length }) => length)).toEqual([0, 5000, 3, 0]);
});

test("JSON that is written in pieces is the usual JSON, the second time too", async () => {
  const whole = project();
  for (const value of [whole, whole, { small: [1, undefined] }]) {
    expect(await (await jsonOf(value)).text()).toBe(JSON.stringify(value));
  }
});
