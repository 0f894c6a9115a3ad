import { defineConfig } from "vite";

// tsconfig.json points "dodgekit" at this checkout's build.
export default defineConfig({ resolve: { tsconfigPaths: true } });
