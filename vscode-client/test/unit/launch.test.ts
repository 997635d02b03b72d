import * as path from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { serverArguments, serverEnvironment, type Settings } from "../../src/host/launch";

const bundled = path.resolve("/my extensions/dist");
const workspace = path.resolve("/my backend");
const defaults: Settings = {
  java: { home: "", options: [] },
  server: { jar: "" },
  includes: [],
  macros: [],
  llvm: null,
};

test("starts the bundled jar with the launcher's JVM options", () => {
  expect(serverArguments(defaults, bundled, workspace, {})).toEqual([
    `@${path.join(bundled, "jvm.options")}`,
    `@${path.join(bundled, "server-collector.options")}`,
    "-jar",
    path.join(bundled, "tdlens.jar"),
    "lsp",
  ]);
});

test("passes each setting as one argument that cannot be taken for another option", () => {
  const settings: Settings = {
    java: { home: "", options: ["-Xmx8g"] },
    server: { jar: "/other.jar" },
    includes: ["llvm/include"],
    macros: ["@file"],
    llvm: 21,
  };
  expect(serverArguments(settings, bundled, workspace, {}).slice(2)).toEqual([
    "-Xmx8g",
    "-jar",
    "/other.jar",
    "lsp",
    `-I=${path.join(workspace, "llvm", "include")}`,
    "-D=@file",
    "--llvm=21",
  ]);
});

test.each([
  [["-XX:+UseZGC"], {}, false],
  [[], { JAVA_TOOL_OPTIONS: "-Xmx1g -XX:+UseG1GC" }, false],
  [[], { _JAVA_OPTIONS: "'-XX:+UseSerialGC'" }, false],
  [[], { JDK_JAVA_OPTIONS: "@/options" }, false],
  [["-XX:+UseGCOverheadLimit"], { JAVA_OPTS: "-XX:+UseG1GC" }, true],
])("with the options %j and %j, names a collector: %s", (options, env, named) => {
  const settings = { ...defaults, java: { home: "", options } };
  const all = serverArguments(settings, bundled, workspace, env);
  expect(all.includes(`@${path.join(bundled, "server-collector.options")}`)).toBe(named);
});

test.each([
  [{}, "C.UTF-8"],
  [{ LC_ALL: "POSIX", LANG: "de_DE.UTF-8" }, "C.UTF-8"],
  [{ LANG: "de_DE.UTF-8" }, undefined],
])("replaces only the C locale in %j", (env, locale) => {
  expect(serverEnvironment(env).LC_ALL).toBe(locale);
});

test("restricts every setting that chooses the program to trusted workspaces", () => {
  const choosing = Object.keys(manifest.contributes.configuration.properties).filter((name) =>
    /^tdlens\.(java|server)\./.test(name),
  );
  expect(choosing).toHaveLength(3);
  expect(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations).toEqual(choosing);
});
