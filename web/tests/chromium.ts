import type { LaunchOptions } from '@playwright/test';

/** Debian's Chromium, which draws in software and can resolve no name. */
export const launchOptions = {
  executablePath: '/usr/bin/chromium',
  args: [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ],
} satisfies LaunchOptions;
