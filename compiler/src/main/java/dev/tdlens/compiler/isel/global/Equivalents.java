package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The declarations that tell GlobalISel what stands for a node, a complex pattern or a transform.
 * They go by name, or by the fields of a def without one, since they may come from a wider root
 * than the patterns do.
 */
public record Equivalents(Map<Object, Def> declarations) {
  static final String OF_NODE = "GINodeEquiv";
  static final String OF_COMPLEX_PATTERN = "GIComplexPatternEquiv";
  static final String OF_TRANSFORM = "GISDNodeXFormEquiv";

  /** Reads them from the defs of each class. Of two for one subject, the later name counts. */
  public static Equivalents of(Function<String, List<Def>> defsOfClass, Comparator<Def> byName) {
    Map<Object, Def> declarations = new HashMap<>();
    for (String className : List.of(OF_NODE, OF_COMPLEX_PATTERN, OF_TRANSFORM)) {
      String field = className.equals(OF_NODE) ? "Node" : "SelDAGEquivalent";
      for (Def declaration : defsOfClass.apply(className)) {
        if (declaration.find(field) instanceof Def subject) {
          declarations.merge(
              keyOf(subject), declaration, (a, b) -> byName.compare(a, b) > 0 ? a : b);
        }
      }
    }
    return new Equivalents(declarations);
  }

  public static Equivalents of(Records records) {
    return of(records::derivedFrom, records.byNumericName());
  }

  /** The declaration for an {@code SDNode}, {@code ComplexPattern} or {@code SDNodeXForm}. */
  @Nullable Def of(Def subject) {
    return declarations.get(keyOf(subject));
  }

  private static Object keyOf(Def subject) {
    return subject.hasOwnName()
        ? subject.name()
        : IntStream.range(0, subject.layout().fields().size())
            .mapToObj(slot -> subject.valueAt(slot).toString())
            .toList();
  }
}
