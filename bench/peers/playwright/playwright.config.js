// SITE is where an exported page is served, and WORK a folder for the baseline and the results.
const { CHROME, SITE, WORK } = process.env;

export default {
  outputDir: `${WORK}/results`,
  snapshotPathTemplate: `${WORK}/{arg}{ext}`,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: SITE,
    viewport: { width: 640, height: 360 },
    launchOptions: {
      executablePath: CHROME,
      // As pitwall starts it.
      args: [
        "--enable-unsafe-webgpu",
        "--use-webgpu-adapter=swiftshader",
        "--enable-features=Vulkan",
        "--use-vulkan=swiftshader",
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
      ],
    },
  },
};
