import { defineConfig } from '@playwright/test';
import tests from './playwright.config';

// `npx playwright test --config playwright.bench.ts` prints figures, and holds them to nothing.
export default defineConfig(tests, { testMatch: '*.bench.ts', workers: 1, timeout: 600_000 });
