package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.thread.Workers;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Makes the {@link CppFacts} of one root, again only when what it rests on has changed. */
public final class CppFactsReader {
  private CppFiles files = new CppFiles();
  private CppFiles.Found cpp = CppFiles.Found.NONE;
  private List<Object> inputs = List.of();
  private volatile @Nullable CppFacts last;

  /** A reader that shares this one's files and facts for as long as they hold. */
  public CppFactsReader fork() {
    CppFactsReader fork = new CppFactsReader();
    fork.files = files.fork();
    fork.inputs = inputs;
    fork.last = last;
    return fork;
  }

  /** Loads the C++ beside a root, which is then scanned while the records are evaluated. */
  public void load(SourceProvider sources, CompileOptions options) {
    cpp = files.beside(options.root(), sources);
  }

  /** What the files of the last {@link #load} say. It is worked out as questions need it. */
  public CppFacts read(CompileOptions options, Target target) {
    List<Def> predicates =
        target.records().derivedFrom("AssemblerPredicate").stream()
            .filter(def -> def.isA("Predicate"))
            .toList();
    List<Object> current =
        List.of(
            cpp,
            predicates,
            target.types(),
            target.records().derivedFrom("SubtargetFeature"),
            target.defs(DefGroup.REGISTER_CLASSES).stream().map(Def::name).toList(),
            target.def().name(),
            target.release(),
            options.actions());
    CppFacts facts = last;
    if (facts == null || !facts.isReusable() || !current.equals(inputs)) {
      facts = new CppFacts(target, predicates, cpp, options.actions());

      last = facts;
      inputs = current;
      if (!cpp.usual().isEmpty()) {
        prepareAhead(facts);
      }
    }
    return facts;
  }

  /** Lets another core start on what the rules will ask for, until newer facts replace these. */
  private void prepareAhead(CppFacts facts) {
    Monitor whileCurrent =
        () -> {
          if (last != facts) {
            throw new CancellationException();
          }
        };
    Workers.prefetch(() -> facts.prepare(whileCurrent));
  }
}
