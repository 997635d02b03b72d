// Fills dist/ with all that the .vsix holds: the bundles, the server and the libraries' licences.
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
await mkdir("target", { recursive: true });

const common = /** @type {const} */ ({
  bundle: true,
  minify: true,
  metafile: true,
  outdir: "dist",
});
const bundles = await Promise.all([
  build({
    ...common,
    entryPoints: ["src/host/extension.ts"],
    platform: "node",
    target: "node20",
    external: ["vscode"],
  }),
  build({
    ...common,
    entryPoints: {
      "pages/table": "src/webview/table/main.tsx",
      "pages/run": "src/webview/run/main.tsx",
    },
    // The browser of the oldest VS Code that the manifest allows.
    target: "chrome122",
  }),
]);

await cp("../server/target/tdlens.jar", "dist/tdlens.jar");
await cp("../bin/jvm.options", "dist/jvm.options");

const libraries = new Set(
  bundles
    .flatMap((bundle) => Object.keys(bundle.metafile.inputs))
    .flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []),
);
const notices = await Promise.all([...libraries].sort().map(notice));
await writeFile("dist/third-party-licences.txt", notices.join("\n\n"));

/** @param {string} folder */
async function notice(folder) {
  const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  const text = licence
    ? await readFile(`${folder}/${licence}`, "utf8")
    : "Its notice stands at the end of the bundle that holds it.";
  return `== ${folder.replace(/^.*node_modules\//, "")}\n\n${text}`;
}
