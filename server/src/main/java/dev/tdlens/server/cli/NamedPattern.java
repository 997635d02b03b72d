package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.render.Places;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the pattern that a user names on the command line, by its def or by {@code file:line}. */
final class NamedPattern {
  private static final Pattern PLACE = Pattern.compile("(.+):(\\d{1,9})");

  private NamedPattern() {}

  /**
   * The defs that are meant: several for a line of a multiclass, or an instruction that Pats
   * select.
   */
  static List<Def> find(String given, Analysis analysis, PatternSet patterns) {
    Matcher place = PLACE.matcher(given);
    // A path may lead up from the current folder, and only its end is compared.
    String file =
        place.matches() ? place.group(1).replace('\\', '/').replaceFirst("^(\\.\\.?/)+", "") : "";
    Def named = analysis.records().find(given);
    Predicate<PatternEntry> meant =
        place.matches()
            ? entry ->
                Places.isAt(entry, file, Integer.parseInt(place.group(2)), analysis.program())
            : entry -> entry.def() == named || (named != null && entry.result().def() == named);
    List<Def> found =
        patterns.entries().stream().filter(meant).map(PatternEntry::def).distinct().toList();
    if (!found.isEmpty()) {
      return found;
    } else if (place.matches() || named != null) {
      throw new CommandException(
          place.matches()
              ? "there is no pattern at " + given + "."
              : "no pattern belongs to '" + given + "' or selects it.");
    }
    List<String> names =
        analysis.records().derivedFrom("Instruction").stream().map(Def::name).toList();
    throw new CommandException("there is no def '" + given + "'." + Spelling.hint(given, names));
  }
}
