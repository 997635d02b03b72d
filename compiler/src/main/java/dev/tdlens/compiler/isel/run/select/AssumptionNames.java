package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefNames;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The names under which assumptions about defs are listed and given. Each stays the same when the
 * description is edited elsewhere, so that a command or a recording that holds it keeps its
 * meaning. That is the def's name, unless the name has a running number in it; then it is made from
 * the C++ in question. The numbered name is still understood where a run is given it.
 */
public record AssumptionNames(DefNames defs, Set<String> given) {
  private static final Pattern NUMBERED = Pattern.compile("anonymous_\\d");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  /** As in {@code simm12} or {@code predicate-9f3a06c1}. */
  public String of(NodePredicate predicate) {
    return of(predicate.def(), () -> "predicate-" + checksum(predicate.code()));
  }

  /** Eight digits that stand for some C++, however it is laid out. */
  public static String checksum(String code) {
    CRC32 sum = new CRC32();
    sum.update(BLANKS.matcher(code).replaceAll("").getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().toHexDigits((int) sum.getValue());
  }

  /** The def's name, or that of its function. */
  public String of(ComplexPattern complex) {
    return of(complex.def(), complex::function);
  }

  private String of(Def def, Supplier<String> byContent) {
    String name = defs.nameOf(def);
    return given.contains(name) || !NUMBERED.matcher(name).find() ? name : byContent.get();
  }
}
