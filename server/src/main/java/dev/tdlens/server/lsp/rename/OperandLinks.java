package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.index.ProgramIndex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Sorts the operands and bits fields of one name into groups that must keep a common name. The
 * statements that go into one record are linked, and so is an instruction's field with its operand.
 * A class links all the records that derive from it, so a group may reach far.
 *
 * <p>A link that is missed here makes the {@link Trial} refuse.
 */
final class OperandLinks {
  private final String name;
  private final NameSearch search;

  /** A statement is known by its location, and a field by that of its name. */
  private final Map<Location, Set<Location>> operandsByStatement = new LinkedHashMap<>();

  private final Map<Location, NameTarget> fieldByStatement = new LinkedHashMap<>();
  private final Set<Path> files = new HashSet<>();
  private final Map<Location, Location> leaders = new HashMap<>();

  static boolean concerns(NameTarget symbol) {
    return symbol.kind() == NameTarget.Kind.OPERAND
        || (symbol.kind() == NameTarget.Kind.FIELD && OperandMentions.holdsBits(symbol.type()));
  }

  OperandLinks(String name, List<Occurrence> namesakes, NameSearch search) {
    this.name = name;
    this.search = search;
    for (FileIndex file : search.filesWith(List.of(name)).toList()) {
      files.add(file.file().path());
      for (Location place : OperandMentions.inText(file.tokens(), name)) {
        operandsByStatement
            .computeIfAbsent(statementOf(place), key -> new LinkedHashSet<>())
            .add(place);
      }
    }
    for (Occurrence use : namesakes) {
      NameTarget symbol = use.symbol();
      if (symbol.kind() == NameTarget.Kind.OPERAND) {
        link(List.of(statementOf(use.location()), statementOf(symbol.location())));
      } else if (concerns(symbol) && use.role() == Occurrence.Role.DECLARES) {
        fieldByStatement.put(statementOf(use.location()), symbol);
      }
    }
  }

  /** Adds the links that the records of one root make. */
  void add(ProgramIndex root, Analysis analysis) {
    IdentityHashMap<Layout, List<Location>> classes = new IdentityHashMap<>();
    IdentityHashMap<Span, List<Location>> surroundings = new IdentityHashMap<>();
    for (Def def : analysis.records().all()) {
      List<Def> defs = OperandMentions.sharingOperands(def);
      List<Location> statements = new ArrayList<>();
      for (Def each : defs) {
        statements.addAll(
            classes.computeIfAbsent(each.layout(), layout -> classesOf(layout, root)));
        for (Span span : each.locations()) {
          statements.addAll(surroundings.computeIfAbsent(span, key -> around(key, analysis)));
        }
      }
      if (!statements.isEmpty()) {
        linkRecord(defs, statements, analysis);
      }
    }
  }

  private void linkRecord(List<Def> defs, List<Location> statements, Analysis analysis) {
    List<Location> operands = new ArrayList<>(statements);
    operands.removeIf(statement -> !operandsByStatement.containsKey(statement));
    // A dag may come from a variable, or from another record's field.
    boolean named =
        !OperandMentions.inValues(
                defs, name, span -> operands.add(statementOf(analysis.program().locate(span))))
            .isEmpty();
    List<Location> fields =
        statements.stream()
            .map(fieldByStatement::get)
            .filter(Objects::nonNull)
            .map(NameTarget::location)
            .toList();
    link(fields);
    if (named && OperandMentions.isEncoding(defs.get(0))) {
      operands.addAll(fields);
    }
    link(operands);
  }

  private List<Location> classesOf(Layout layout, ProgramIndex root) {
    return layout.superclasses().stream()
        .map(root.declarations().classes()::get)
        .filter(Objects::nonNull)
        .map(declared -> declared.symbol().extent())
        .filter(this::hasName)
        .toList();
  }

  /** The statements around a def or defm, such as a let, with itself. */
  private List<Location> around(Span span, Analysis analysis) {
    if (!files.contains(span.anchor().path())) {
      return List.of();
    }
    Location place = analysis.program().locate(span);
    FileIndex file = search.indexOf(place.file());
    return file.statementsAt(place.start()).stream()
        .map(statement -> file.locate(statement.span()))
        .filter(this::hasName)
        .toList();
  }

  private boolean hasName(Location statement) {
    return operandsByStatement.containsKey(statement) || fieldByStatement.containsKey(statement);
  }

  private Location statementOf(Location place) {
    FileIndex file = search.indexOf(place.file());
    return file.statementAt(place.start()).map(around -> file.locate(around.span())).orElse(place);
  }

  private void link(List<Location> members) {
    for (Location member : members) {
      Location first = leaderOf(members.get(0));
      Location other = leaderOf(member);
      if (!first.equals(other)) {
        leaders.put(other, first);
      }
    }
  }

  private Location leaderOf(Location member) {
    Location above = leaders.get(member);
    if (above == null) {
      return member;
    }
    Location leader = leaderOf(above);
    leaders.put(member, leader);
    return leader;
  }

  private Location leaderOf(NameTarget symbol) {
    boolean operand = symbol.kind() == NameTarget.Kind.OPERAND;
    return leaderOf(operand ? statementOf(symbol.location()) : symbol.location());
  }

  List<NameTarget> fieldsWith(NameTarget symbol) {
    Location leader = leaderOf(symbol);
    return fieldByStatement.values().stream()
        .filter(field -> leaderOf(field).equals(leader))
        .distinct()
        .toList();
  }

  List<Location> operandsWith(NameTarget symbol) {
    Location leader = leaderOf(symbol);
    return operandsByStatement.entrySet().stream()
        .filter(statement -> leaderOf(statement.getKey()).equals(leader))
        .flatMap(statement -> statement.getValue().stream())
        .toList();
  }
}
