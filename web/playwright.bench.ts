import { defineConfig } from '@playwright/test';
import tests from './playwright.config';

// What `cargo xtask bench browser` runs.
process.env.TOUCHES ??= '2000';
export default defineConfig(tests, {
  testMatch: ['*.bench.ts', 'unsteady-hand.spec.ts'],
  reporter: './tests/table-reporter.ts',
  workers: 1,
  timeout: 900_000,
});
