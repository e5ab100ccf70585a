import { defineConfig } from 'vite';

export default defineConfig({
  // The page works in any folder of any server.
  base: './',
  build: { outDir: '../build/web/page', emptyOutDir: true, license: { fileName: 'licences/page.md' } },
  worker: { format: 'es' },
  preview: { host: '127.0.0.1' },
});
