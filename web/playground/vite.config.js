// The build is static, and runs from any folder of any server.
export default {
  base: './',
  build: { outDir: '../../build-wasm/playground', emptyOutDir: true, chunkSizeWarningLimit: 600 },
};
