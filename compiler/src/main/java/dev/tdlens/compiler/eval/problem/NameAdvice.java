package dev.tdlens.compiler.eval.problem;

import static java.util.Map.entry;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.release.NameChange;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what an unknown name was meant to be: one of another release, of another IR, or a slip. */
public final class NameAdvice {
  /** What assemblers and LLVM's IR call operations whose nodes have quite other names. */
  private static final Map<String, List<String>> NODES_BY_WORD =
      Map.ofEntries(
          entry("shr", List.of("srl", "sra")),
          entry("lshr", List.of("srl")),
          entry("lsr", List.of("srl")),
          entry("ashr", List.of("sra")),
          entry("asr", List.of("sra")),
          entry("sar", List.of("sra")),
          entry("sll", List.of("shl")),
          entry("lsl", List.of("shl")),
          entry("rol", List.of("rotl")),
          entry("ror", List.of("rotr")),
          entry("div", List.of("sdiv", "udiv")),
          entry("rem", List.of("srem", "urem")),
          entry("mod", List.of("srem", "urem")),
          entry("mulh", List.of("mulhs", "mulhu")),
          entry("min", List.of("smin", "umin")),
          entry("max", List.of("smax", "umax")),
          entry("neg", List.of("ineg")),
          entry("icmp", List.of("setcc")),
          entry("fcmp", List.of("setcc")),
          entry("clz", List.of("ctlz")),
          entry("ctz", List.of("cttz")),
          entry("popcount", List.of("ctpop")),
          entry("bitcast", List.of("bitconvert")),
          entry("fpext", List.of("fpextend")),
          entry("fptrunc", List.of("fpround")),
          entry("fptosi", List.of("fp_to_sint")),
          entry("fptoui", List.of("fp_to_uint")),
          entry("sitofp", List.of("sint_to_fp")),
          entry("uitofp", List.of("uint_to_fp")));

  /** The text before and after a name that goes with it. */
  private record Use(Pattern before, Pattern after) {
    Use(String before, String after) {
      this(Pattern.compile(before + "\\z"), Pattern.compile(after));
    }
  }

  private static final String VALUE = "\\s*=\\s*(\"[^\"\\n]*\"|\\w+)";
  private static final int REACH = 200;

  /** A later dag of a list, a let in a body, and the places of one in a list of lets. */
  private static final List<Use> DELETABLE =
      List.of(
          new Use(",\\s*\\(", "[\\w\\s,]*\\)"),
          new Use("\\s*\\blet\\s+", VALUE + "\\s*;"),
          new Use(",\\s*", VALUE + "(?=\\s*,|\\s+in\\b)"),
          new Use("(?<=\\blet\\s)", VALUE + "\\s*,\\s*"),
          new Use("\\blet\\s+", VALUE + "\\s+in\\s+(?=\\w)"));

  /** A later, a first and the only member of a list. */
  private static final List<Use> MEMBER =
      List.of(new Use(",\\s*", ""), new Use("", "\\s*,\\s*"), new Use("", ""));

  private NameAdvice() {}

  /** Adds advice and repairs to a finding whose span is exactly the unknown name. */
  public static Diagnostic on(Diagnostic finding, String name, Collection<String> known) {
    Optional<String> successor = NameChange.successorOf(name, known);
    if (successor.isPresent()) {
      return Spelling.offer(
          finding.saying(" LLVM has renamed it to '" + successor.get() + "'."),
          List.of(successor.get()));
    }
    Optional<String> predecessor = NameChange.predecessorOf(name, known);
    if (predecessor.isPresent()) {
      return Spelling.offer(
          finding.saying(
              " Later releases of LLVM have it. This one says '" + predecessor.get() + "'."),
          List.of(predecessor.get()));
    }
    Optional<NameChange> removal = NameChange.removalOf(name);
    if (removal.isPresent()) {
      return finding.saying(" Older releases of LLVM had it. " + removal.get().advice());
    }
    List<String> nodes =
        NODES_BY_WORD.getOrDefault(name, List.of()).stream().filter(known::contains).toList();
    return nodes.isEmpty()
        ? Spelling.suggest(finding, name, known)
        : Spelling.offer(finding.saying(Spelling.question(nodes)), nodes);
  }

  /** Adds the repair that deletes the use of a removed name, if the finding at a place is one. */
  public static Diagnostic withDeletion(Diagnostic finding, Location place) {
    NameChange change = NameChange.removalOf(place.text()).orElse(null);
    if (change == null || !finding.code().equals(Codes.UNKNOWN_NAME)) {
      return finding;
    }
    Span name = finding.span();
    String title = "Remove '" + place.text() + "'";
    List<Diagnostic.Edit> edits = new ArrayList<>();
    if (change.deletable()) {
      deletion(DELETABLE, name, place).ifPresent(edits::add);
    } else if (!change.flag().isEmpty() && isInOneRecord(name, place)) {
      String let = "let " + change.flag() + " = true";
      title = "Write '" + let + "' instead";
      edits.add(new Diagnostic.Edit(new Span(name.anchor(), 0, 0), let + " in "));
      edits.add(deletion(MEMBER, name, place).orElseThrow());
    }
    return edits.isEmpty() ? finding : finding.withFix(new Diagnostic.Fix(title, false, edits));
  }

  /** Whether a let in front of the statement around a name would reach just that def or class. */
  private static boolean isInOneRecord(Span name, Location place) {
    String text = place.file().text();
    int statement = place.start() - name.start();
    return !name.anchor().isStartOfFile()
        && (text.startsWith("def ", statement) || text.startsWith("class ", statement));
  }

  private static Optional<Diagnostic.Edit> deletion(List<Use> uses, Span name, Location place) {
    String text = place.file().text();
    int from = place.start() - Math.min(name.start(), REACH);
    for (Use use : uses) {
      Matcher before = use.before.matcher(text).region(from, place.start());
      Matcher after = use.after.matcher(text).region(place.end(), text.length());
      if (before.find() && after.lookingAt()) {
        int start = name.start() - before.group().length();
        int end = name.end() + after.group().length();
        return Optional.of(new Diagnostic.Edit(new Span(name.anchor(), start, end), ""));
      }
    }
    return Optional.empty();
  }
}
