package dev.tdlens.server.lsp.completion;

import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.session.Snapshot;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the backend's own global names from those that LLVM's includes bring. */
final class Ownership {
  /** Whose a name is. */
  enum Owner {
    BACKEND,
    LLVM,
    /** An intrinsic that LLVM declares for another target. */
    OTHER_TARGET
  }

  private static final String PREFIX = "TargetPrefix";

  private final Snapshot snapshot;
  private final String typed;
  private final Set<String> prefixes = new HashSet<>();

  Ownership(Snapshot snapshot, String typed) {
    this.snapshot = snapshot;
    this.typed = typed;
    prefixes.add("");
    snapshot
        .patterns()
        .ifPresent(
            patterns -> {
              prefixes.add(patterns.target().def().name().toLowerCase(Locale.ROOT));
              patterns.entriesByRoot().keySet().forEach(root -> prefixes.add(prefixOf(root)));
            });
  }

  /**
   * A target's intrinsics are those whose prefix is its name, is that of one that it selects, or
   * has been typed out.
   */
  Owner of(String name) {
    Declarations declarations = snapshot.declarations();
    Optional<Path> file =
        Stream.of(declarations.values(), declarations.classes(), declarations.multiclasses())
            .flatMap(table -> Stream.ofNullable(table.get(name)))
            .map(declared -> declared.symbol().location().file().path())
            .findFirst()
            .or(
                () ->
                    snapshot
                        .def(name)
                        .map(
                            def ->
                                def.locations().get(def.locations().size() - 1).anchor().path()));
    if (file.filter(snapshot.root()::belongsToLlvm).isEmpty()) {
      return Owner.BACKEND;
    }
    String prefix = prefixOf(name);
    return prefixes.contains(prefix) || typed.startsWith("int_" + prefix + "_")
        ? Owner.LLVM
        : Owner.OTHER_TARGET;
  }

  private String prefixOf(String name) {
    return snapshot
        .def(name)
        .filter(def -> def.isA("Intrinsic") && def.find(PREFIX) instanceof StringValue)
        .map(def -> def.string(PREFIX))
        .orElse("");
  }
}
