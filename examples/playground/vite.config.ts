import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  cacheDir: "../../build/vite",
  build: { outDir: "../../build/playground", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  server: {
    host: "127.0.0.1",
    // Browsers give an isolated page a finer clock, which the smaller scenes need.
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
