package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StableNames;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Names defs in the text of a DAG. One that its author did not name goes by its class and a
 * checksum, as in {@code scaled_9f3a06c1}, which edits elsewhere do not change.
 */
final class DagNames {
  private static final Pattern MADE_UP = Pattern.compile("(\\w+)_[0-9a-f]{8}");

  private DagNames() {}

  static String of(Def def) {
    if (def.hasOwnName()) {
      return def.name();
    }
    CRC32 sum = new CRC32();
    sum.update(new StableNames().nameOf(def).getBytes(StandardCharsets.UTF_8));
    List<String> classes = List.copyOf(def.layout().superclasses());
    return "%s_%08x".formatted(classes.get(classes.size() - 1), sum.getValue());
  }

  static Def find(String name, Records records) {
    Def def = records.find(name);
    if (def != null) {
      return def;
    }
    Matcher madeUp = MADE_UP.matcher(name);
    List<Def> alike = madeUp.matches() ? records.derivedFrom(madeUp.group(1)) : List.of();
    return alike.stream()
        .filter(each -> of(each).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "the DAG names '"
                        + name
                        + "', which is no def."
                        + Spelling.hint(name, records.all().stream().map(Def::name).toList())));
  }
}
