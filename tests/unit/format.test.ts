import { expect, it } from 'vitest';
import { formatNumber } from '../../src/text/format.ts';

it.each([0, 7, 999, 1000, -100, -123_456, 1234.5, 1_000_000, 1e21])(
  'writes %d as the locale does',
  (value) => {
    expect(formatNumber(value)).toBe(value.toLocaleString('en-US'));
  },
);
