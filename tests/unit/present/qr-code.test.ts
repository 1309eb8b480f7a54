import jsQR from 'jsqr';
import { expect, test } from 'vitest';
import { drawQrCode } from '../../../src/ui/components/qr-code.ts';

const PIXELS_PER_MODULE = 3;

function scan({ size, path }: { size: number; path: string }): string | undefined {
  const dark = new Set(path.match(/(?<=M)\d+ \d+/g));
  const width = size * PIXELS_PER_MODULE;
  const moduleOf = (pixel: number) => Math.floor(pixel / PIXELS_PER_MODULE);
  const pixels = Uint32Array.from({ length: width * width }, (_, index) =>
    dark.has(`${moduleOf(index % width)} ${moduleOf(index / width)}`) ? 0xff000000 : 0xffffffff,
  );
  return jsQR(new Uint8ClampedArray(pixels.buffer), width, width)?.data;
}

test.each([
  ['a short link', 'https://example.org/dowser/#/link?run=axios-01'],
  ['letters beyond ASCII', 'https://example.org/größe/検索'],
  ['the longest text that fits', 'x'.repeat(2953)],
])('a QR code of %s scans back to it', (_, text) => {
  expect(scan(drawQrCode(text)!)).toBe(text);
});

test('there is no code for a text that none can hold', () => {
  expect(drawQrCode('x'.repeat(2954))).toBeUndefined();
  expect(drawQrCode('é'.repeat(1500))).toBeUndefined();
});
