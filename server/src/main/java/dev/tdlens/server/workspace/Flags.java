package dev.tdlens.server.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for on the command line or in the editor. It outranks the settings file.
 *
 * @param settings the settings file to use in place of the nearest one
 * @param builtinIncludes whether to use the built-in Target.td although LLVM could be found
 */
public record Flags(
    List<Path> includeDirs,
    Set<String> macros,
    @Nullable Integer release,
    @Nullable Path settings,
    boolean builtinIncludes) {

  public static final Flags NONE = new Flags(List.of(), Set.of(), null, null, false);
}
