import * as path from "node:path";
import { userOptions } from "./java";

/** The `tdlens` section of the settings. The manifest gives each a default. */
export interface Settings {
  java: { home: string; options: string[] };
  server: { jar: string };
  includes: string[];
  macros: string[];
  llvm: number | null;
}

/** The arguments of `java` that start the server. `bundled` holds the jar and its JVM options. */
export function serverArguments(
  settings: Settings,
  bundled: string,
  workspace: string,
  env: NodeJS.ProcessEnv,
): string[] {
  const ownCollector = userOptions(settings.java.options, env).some(mayChooseCollector);
  return [
    `@${path.join(bundled, "jvm.options")}`,
    ...(ownCollector ? [] : [`@${path.join(bundled, "server-collector.options")}`]),
    ...settings.java.options,
    "-jar",
    settings.server.jar || path.join(bundled, "tdlens.jar"),
    "lsp",
    ...settings.includes.map((folder) => `-I=${path.resolve(workspace, folder)}`),
    ...settings.macros.map((macro) => `-D=${macro}`),
    ...(settings.llvm === null ? [] : [`--llvm=${settings.llvm}`]),
  ];
}

/** Whether an option names a collector, or a file of options that could. */
function mayChooseCollector(option: string): boolean {
  return /^(-XX:\+Use(?!\w*SystemGC)\w+GC$|@|-XX:(VMOptionsFile|Flags)=)/.test(option);
}

/** In the C locale Java cannot open a path that is not ASCII, so the server gets another. */
export function serverEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const locale = [env.LC_ALL, env.LC_CTYPE, env.LANG].find(Boolean) ?? "C";
  return locale === "C" || locale === "POSIX" ? { ...env, LC_ALL: "C.UTF-8" } : env;
}
