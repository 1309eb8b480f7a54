import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'package', include: ['tests/package/**/*.test.ts'], testTimeout: 900_000 } },
      { test: { name: 'transforms', include: ['tests/transforms/**/*.test.ts'], testTimeout: 1_800_000 } },
      {
        test: { name: 'firefox', include: ['tests/firefox/{main-path,tiny}.test.ts'], testTimeout: 400_000 },
      },
      {
        test: { name: 'webgpu-trained', include: ['tests/firefox/trained.test.ts'], testTimeout: 10_800_000 },
      },
      {
        test: {
          name: 'servers',
          include: ['tests/servers/**/*.test.ts'],
          testTimeout: 600_000,
          hookTimeout: 120_000,
        },
      },
      // No test mocks a module, so the files can share what they import.
      { test: { name: 'unit', include: ['tests/unit/**/*.test.ts'], testTimeout: 60_000, isolate: false } },
      {
        test: {
          name: 'reference',
          include: ['tests/reference/**/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
