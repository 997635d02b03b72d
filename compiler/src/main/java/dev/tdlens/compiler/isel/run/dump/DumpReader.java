package dev.tdlens.compiler.isel.run.dump;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts the lines of one text into functions, blocks and stages. */
final class DumpReader {
  /** A byte order mark, and the colours that llc writes to a terminal. */
  private static final Pattern INVISIBLE = Pattern.compile("\\uFEFF|\\e\\[[\\d;]*m");

  /** After a stage's title: {@code %bb.0 'main:entry'}. */
  private static final Pattern BLOCK = Pattern.compile("\\s*(\\S+) '(.*)'\\s*");

  private static final String STAGE = "selection DAG:";
  private static final String FUNCTION = "=== ";
  private static final String FAILED_FUNCTION = "In function: ";

  private final List<Dump.Function> functions = new ArrayList<>();
  private final List<Dump.Block> blocks = new ArrayList<>();
  private final List<DumpStage> stages = new ArrayList<>();
  private final List<String> nodes = new ArrayList<>();
  private String function = "";
  private String label = "";
  private String block = "";
  private DumpStage.Pass pass = DumpStage.Pass.UNKNOWN;
  private String heading = "";
  private int headingLine = 1;
  private int number;

  Dump read(String text) {
    INVISIBLE.matcher(text).replaceAll("").lines().forEachOrdered(this::take);
    endFunction();
    return new Dump(List.copyOf(functions));
  }

  private void take(String line) {
    number++;
    int title = line.indexOf(STAGE);
    if (line.contains("Cannot select")) {
      startStage(DumpStage.Pass.CANNOT_SELECT, line);
    } else if (title >= 0) {
      startStage(DumpStage.Pass.titled(line.substring(0, title).strip()), line);
      enterBlock(line.substring(title + STAGE.length()));
    } else if (line.startsWith(FUNCTION)) {
      endFunction();
      function = line.substring(FUNCTION.length()).strip();
      startStage(DumpStage.Pass.UNKNOWN, "");
    } else if (line.startsWith(FAILED_FUNCTION) && function.isEmpty()) {
      function = line.substring(FAILED_FUNCTION.length()).strip();
    }
    if (DumpLine.definesNode(line)) {
      nodes.add(line);
    }
  }

  private void startStage(DumpStage.Pass next, String line) {
    endStage();
    pass = next;
    heading = line.strip();
    headingLine = number;
  }

  /** One block may be selected in several pieces, each of which starts with an initial DAG. */
  private void enterBlock(String place) {
    Matcher match = BLOCK.matcher(place);
    if (!match.matches()) {
      return;
    }
    String names = match.group(2);
    if (!names.startsWith(function + ":")) {
      endFunction();
      function = names.contains(":") ? names.substring(0, names.lastIndexOf(':')) : names;
    } else if (pass == DumpStage.Pass.INITIAL || !label.equals(match.group(1))) {
      endBlock();
    }
    label = match.group(1);
    block = names.substring(Math.min(names.length(), function.length() + 1));
  }

  private void endStage() {
    if (!nodes.isEmpty()) {
      stages.add(new DumpStage(pass, heading, headingLine, List.copyOf(nodes)));
    }
    nodes.clear();
  }

  private void endBlock() {
    endStage();
    if (!stages.isEmpty()) {
      blocks.add(new Dump.Block(label, block, List.copyOf(stages)));
    }
    stages.clear();
    label = "";
    block = "";
  }

  private void endFunction() {
    endBlock();
    if (!blocks.isEmpty()) {
      functions.add(new Dump.Function(function, List.copyOf(blocks)));
    }
    blocks.clear();
  }
}
