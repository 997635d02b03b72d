package dev.tdlens.compiler.machine.fault;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Abandons a record that {@code llvm-tblgen -gen-dag-isel} would reject or crash on. */
public final class Rejection extends RuntimeException {
  static final String INSTANTIATED = "instantiated here";

  private final transient Diagnostic diagnostic;

  public Rejection(Diagnostic diagnostic) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
  }

  /** Rejects a def for what stands at a place in its source, or in a class that it uses. */
  public Rejection(Def def, String code, String message, Span place) {
    this(error(def, code, message, place));
  }

  /** Rejects a def for the value of a field, at the last place that set it. */
  public static Rejection ofField(Def def, String code, String message, String field) {
    return new Rejection(def, code, message, placeOf(def, field));
  }

  /** Where a field was last set by a {@code let}; else the def's head. */
  public static Span placeOf(Def def, String field) {
    var writes = def.writesTo(field);
    return writes.size() > 1 ? writes.get(writes.size() - 1).span() : def.span();
  }

  /** An error that points at each instantiation between the place and the def. */
  public static Diagnostic error(Def def, String code, String message, Span place) {
    Diagnostic error = Diagnostic.error(code, message, place);
    List<Span> sites = def.locations();
    boolean inOwnStatement = place.anchor().equals(def.span().anchor());
    for (Span site : sites.subList(inOwnStatement ? 1 : 0, sites.size())) {
      error = error.withRelated(INSTANTIATED, site);
    }
    return error;
  }

  /** The work's result; or null, once the reason for giving it up has been reported. */
  public static <T> @Nullable T attempt(Supplier<@Nullable T> work, Consumer<Diagnostic> report) {
    try {
      return work.get();
    } catch (Rejection rejection) {
      report.accept(rejection.diagnostic);
    } catch (FieldException unfit) {
      report.accept(unfit.diagnostic());
    }
    return null;
  }

  /** Like {@link #attempt}, for work without a result. */
  public static void check(Runnable work, Consumer<Diagnostic> report) {
    attempt(
        () -> {
          work.run();
          return null;
        },
        report);
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
