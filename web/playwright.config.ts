import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

// Where PATH has no chromium, Playwright looks for its own.
const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

export default defineConfig({
  testDir: 'tests',
  outputDir: '../target/web-results',
  globalSetup: './tests/harness/build.ts',
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // A busy machine can delay the browser past a wait. A test that needs this is listed as flaky.
  retries: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic'] },
    viewport: { width: 1440, height: 900 },
    // Only the tests of working offline need a second download of everything.
    serviceWorkers: 'block',
  },
});
