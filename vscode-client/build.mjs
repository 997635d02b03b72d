// Makes what the .vsix holds: the bundles and the server in dist/, and the two licence files.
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
await cp("../bin/server-collector.options", "dist/server-collector.options");
await cp("../LICENSE", "LICENSE");

const inputs = bundles.flatMap((bundle) => Object.keys(bundle.metafile.inputs));
const libraries = new Set(
  inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []),
);
/** @type {Record<string, string>} What a package holds under a licence that it does not declare. */
const EMBEDDED = {
  "@viz-js/viz": "; Graphviz in it is under the Eclipse Public License, and Expat under MIT",
};
const notices = await Promise.all([...libraries].sort().map(notice));
await writeFile(
  "THIRD-PARTY.txt",
  [
    await readFile("../server/target/THIRD-PARTY.txt", "utf8"),
    "npm packages in the extension's scripts\n=======================================\n",
    ...notices,
  ].join("\n"),
);

/** @param {string} folder */
async function notice(folder) {
  /** @type {unknown} */
  const manifest = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const { name = folder, version, license } = /** @type {Record<string, string>} */ (manifest);
  if (!license) throw new Error(`${folder} names no licence.`);
  const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
  const text = file ? await readFile(`${folder}/${file}`, "utf8") : await banners(folder);
  return `== ${name} ${version}\nLicence: ${license}${EMBEDDED[name] ?? ""}\n\n${text.trim()}\n`;
}

/**
 * The notices in the bundled files of a package that has no licence file.
 * @param {string} folder
 */
async function banners(folder) {
  const files = inputs.filter((input) => input.startsWith(`${folder}/`));
  const texts = await Promise.all(files.map((file) => readFile(file, "utf8")));
  return texts.flatMap((text) => /^\/\*!(.*?)\*\//s.exec(text)?.[1] ?? []).join("\n");
}
