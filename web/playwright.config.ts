import { defineConfig } from '@playwright/test';

import { launchOptions } from './tests/chromium.ts';

const port = 4174;

export default defineConfig({
  testDir: 'tests',
  outputDir: '../build/web/tests',
  reporter: 'list',
  // Drawing in software takes all processors.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 900, height: 600 },
    actionTimeout: 90_000,
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions,
  },
  webServer: {
    command: `npx vite preview --port ${port} --strictPort`,
    url: `http://127.0.0.1:${port}`,
    // So that Vite removes its lock.
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
});
