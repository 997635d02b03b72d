package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.RecordPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares an analysis with what {@code llvm-tblgen} prints. */
final class Oracle {
  private static final Pattern ROW = Pattern.compile("/\\*\\s*(\\d+)\\*/ (.*)");
  private static final Pattern NOT_CODE = Pattern.compile("/\\*.*?\\*/|//.*|\\s+");

  private Oracle() {}

  static void assertSameRecords(Analysis analysis, Stream<String> reference) {
    RecordPrinter printer = new RecordPrinter(analysis.records(), analysis.options().release());
    Map<String, Def> defs = new TreeMap<>();
    analysis.records().all().forEach(def -> defs.put(printer.nameOf(def), def));
    Iterator<String> lines =
        reference.dropWhile(line -> !line.startsWith("------------- Defs")).skip(1).iterator();
    for (Def def : defs.values()) {
      for (String line : printer.print(def).lines().toList()) {
        String wanted = lines.hasNext() ? lines.next() : "the end of the defs";
        if (!line.equals(wanted)) {
          assertThat(line).as("def %s", printer.nameOf(def)).isEqualTo(wanted);
        }
      }
    }
    assertThat(lines.hasNext() ? lines.next() : "").as("a def that is missing").isEmpty();
  }

  /** Offsets, bytes, and the Src and Dst lines must agree; spacing and other comments need not. */
  static void assertSameTable(Analysis analysis, String reference) throws IOException {
    StringBuilder listing = new StringBuilder();
    analysis.table(Monitor.NONE).orElseThrow().write(listing);
    List<String> got = rows(listing.toString());
    List<String> wanted = rows(reference);
    for (int i = 0; i < Math.min(got.size(), wanted.size()); i++) {
      if (!got.get(i).equals(wanted.get(i))) {
        assertThat(got.get(i)).isEqualTo(wanted.get(i));
      }
    }
    assertThat(got.size()).as("rows").isEqualTo(wanted.size());
  }

  /** Each row of a listing as one line, without spacing and with only the Src and Dst comments. */
  static List<String> rows(String listing) {
    List<StringBuilder> rows = new ArrayList<>();
    for (Iterator<String> lines = listing.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next().strip();
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        rows.add(new StringBuilder(row.group(1)).append(' ').append(code(row.group(2))));
      } else if (!rows.isEmpty()) {
        if (line.equals("0") || line.startsWith("}")) {
          break;
        }
        boolean tree = line.startsWith("// Src:") || line.startsWith("// Dst:");
        rows.get(rows.size() - 1).append(tree ? line.replaceAll("\\s+", " ") : code(line));
      }
    }
    return rows.stream().map(StringBuilder::toString).toList();
  }

  private static String code(String line) {
    return NOT_CODE.matcher(line).replaceAll("");
  }
}
