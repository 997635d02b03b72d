package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.index.Occurrence.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Links the {@code $names} of one record: in its dags, and in strings such as the assembly text. A
 * name is declared in an operand list, the record's own or a parent's, or else where it first
 * stands in a dag.
 */
final class OperandNames {
  private static final Set<String> LISTS = Set.of("outs", "ins", "ops");
  private static final Pattern IN_STRING = Pattern.compile("(?<![$\\\\])\\$\\{?([A-Za-z_]\\w*)");

  private record Mention(Identifier name, Span argument, boolean listed) {}

  private OperandNames() {}

  static List<Occurrence> of(Statement record, Declarations declarations) {
    List<Mention> mentions = mentions(record);
    List<Location> places = new ArrayList<>();
    mentions.forEach(mention -> places.add(place(mention, declarations)));
    Nodes.forEachValue(record, value -> addQuoted(value, declarations, places));
    if (places.isEmpty()) {
      return List.of();
    }
    Map<String, NameTarget> symbols = listed(mentions, declarations);
    for (String parent : Declarations.parentNames(record)) {
      declarations.operandsOf(parent).forEach(symbols::putIfAbsent);
    }
    mentions.forEach(mention -> declare(mention, declarations, symbols));
    List<Occurrence> occurrences = new ArrayList<>();
    for (Location place : places) {
      NameTarget symbol = symbols.get(place.text());
      if (symbol != null) {
        Role role = symbol.location().equals(place) ? Role.DECLARES : Role.READS;
        occurrences.add(new Occurrence(place, symbol, role));
      }
    }
    return occurrences;
  }

  private static Map<String, NameTarget> listed(List<Mention> mentions, Declarations declarations) {
    Map<String, NameTarget> symbols = new LinkedHashMap<>();
    mentions.stream()
        .filter(Mention::listed)
        .forEach(mention -> declare(mention, declarations, symbols));
    return symbols;
  }

  /** The names in the operand lists of a class and of all that it derives from, nearest first. */
  static Map<String, NameTarget> inherited(String className, Declarations declarations) {
    return listed(
        ancestors(List.of(className), declarations).stream()
            .flatMap(owner -> mentions(owner).stream())
            .toList(),
        declarations);
  }

  /** The declarations of some classes and of all that they derive from. */
  private static List<Statement> ancestors(List<String> classes, Declarations declarations) {
    return classes.stream()
        .flatMap(name -> declarations.lineage(name).stream())
        .distinct()
        .map(declarations.classes()::get)
        .filter(declared -> declared != null)
        .map(Declarations.Declared::statement)
        .toList();
  }

  private static void declare(
      Mention mention, Declarations declarations, Map<String, NameTarget> to) {
    Location extent = declarations.program().locate(mention.argument());
    to.computeIfAbsent(
        mention.name().text(),
        name ->
            new NameTarget(
                NameTarget.Kind.OPERAND, name, place(mention, declarations), extent, null));
  }

  /** The name without its dollar sign. */
  private static Location place(Mention mention, Declarations declarations) {
    Location written = declarations.program().locate(mention.name().span());
    return new Location(written.file(), written.start() + 1, written.end());
  }

  private static List<Mention> mentions(Statement record) {
    List<Mention> mentions = new ArrayList<>();
    Nodes.forEachValue(
        record,
        value -> {
          if (value instanceof Expr.Dag dag) {
            boolean listed =
                dag.operator() instanceof Expr.Name name && LISTS.contains(name.name().text());
            add(dag.name(), dag.span(), false, mentions);
            dag.arguments().forEach(a -> add(a.name(), a.span(), listed, mentions));
          }
        });
    mentions.sort((a, b) -> Integer.compare(a.name().span().start(), b.name().span().start()));
    return mentions;
  }

  private static void add(
      @Nullable Identifier name, Span argument, boolean listed, List<Mention> to) {
    if (name != null) {
      to.add(new Mention(name, argument, listed));
    }
  }

  private static void addQuoted(Expr value, Declarations declarations, List<Location> places) {
    if (value instanceof Expr.StringLiteral text && !text.code() && text.value().contains("$")) {
      Location whole = declarations.program().locate(text.span());
      Matcher name = IN_STRING.matcher(whole.file().text()).region(whole.start(), whole.end());
      while (name.find()) {
        places.add(new Location(whole.file(), name.start(1), name.end(1)));
      }
    }
  }
}
