import { fileURLToPath } from 'node:url';
import { build } from 'vite';

export const HARNESS = fileURLToPath(new URL('../../../target/web-harness', import.meta.url));

export default async function buildHarness() {
  await build({
    configFile: false,
    root: fileURLToPath(new URL('.', import.meta.url)),
    base: './',
    logLevel: 'warn',
    oxc: { jsx: { importSource: 'preact' } },
    build: { outDir: HARNESS, emptyOutDir: true, minify: false },
  });
}
