package dev.tdlens.server.cli.report;

import com.google.gson.stream.JsonWriter;
import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.isel.global.DefImport;
import dev.tdlens.compiler.isel.global.Skip;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** What {@code tdlens imports} prints. */
public final class ImportsReport {
  private final Analysis analysis;
  private final Function<Path, String> display;
  private final List<DefImport> imports;
  private final boolean all;

  /** With {@code all}, it also lists the patterns of which LLVM says nothing. */
  public ImportsReport(
      Analysis analysis, Function<Path, String> display, List<DefImport> imports, boolean all) {
    this.analysis = analysis;
    this.display = display;
    this.imports = imports;
    this.all = all;
  }

  private List<DefImport> listed() {
    return imports.stream().filter(each -> all || !each.isPassedOver()).toList();
  }

  public void writeJson(Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginArray();
    for (DefImport each : listed()) {
      List<Skip> skips = each.skips();
      json.beginObject().name("record").value(analysis.records().nameOf(each.def()));
      json.name("imported").value(skips.isEmpty());
      json.name("reason").value(skips.isEmpty() ? null : sentences(skips.get(0)));
      writePlace(each.def().span(), json);
      json.name("forms").value(each.forms().size());
      json.name("importedForms").value(each.importedForms());
      json.name("causes").beginArray();
      for (Skip skip : skips) {
        String kind = skip.reason().name().toLowerCase(Locale.ROOT).replace('_', '-');
        json.beginObject().name("kind").value(kind).name("subject").value(skip.subject());
        writePlace(skip.node().span(), json.name("message").value(sentences(skip)));
        json.endObject();
      }
      json.endArray().endObject();
    }
    json.endArray().flush();
    out.append('\n');
  }

  private void writePlace(Span span, JsonWriter json) throws IOException {
    Location place = analysis.program().locate(span);
    json.name("file").value(display.apply(place.file().path()));
    json.name("line").value(place.line()).name("column").value(place.column());
  }

  /** Groups the patterns by their first reason, the commonest first. */
  public void writeText(Writer out) throws IOException {
    Map<String, List<DefImport>> byCause = new TreeMap<>();
    List<DefImport> imported = new ArrayList<>();
    for (DefImport each : listed()) {
      List<Skip> skips = each.skips();
      if (skips.isEmpty()) {
        imported.add(each);
      } else {
        byCause.computeIfAbsent(skips.get(0).cause(), cause -> new ArrayList<>()).add(each);
      }
    }
    List<List<DefImport>> groups = new ArrayList<>(byCause.values());
    groups.sort(Comparator.comparingInt(group -> -group.size()));
    for (List<DefImport> group : groups) {
      Skip skip = group.get(0).skips().get(0);
      out.append(count(group.size()) + " skipped: " + skip.cause() + ".\n" + skip.repair() + "\n");
      writeLines(group, out);
    }
    if (all && !imported.isEmpty()) {
      out.append(count(imported.size()) + " imported.\n");
      writeLines(imported, out);
    }
  }

  /** One line for each {@code def} as written, however many records it makes. */
  private void writeLines(List<DefImport> group, Writer out) throws IOException {
    Map<Span, List<DefImport>> byPlace = new LinkedHashMap<>();
    for (DefImport each : group) {
      byPlace.computeIfAbsent(each.def().span(), place -> new ArrayList<>()).add(each);
    }
    Places places = new Places(analysis.program(), display);
    for (List<DefImport> alike : byPlace.values()) {
      DefImport first = alike.get(0);
      List<Skip> skips = first.skips();
      String name =
          first.def().hasOwnName()
              ? first.def().name()
              : first.forms().get(0).entry().source().toString();
      out.append("  " + places.of(first.def().span()) + ": " + name);
      out.append(alike.size() > 1 ? ", and " + (alike.size() - 1) + " more" : "");
      if (!skips.isEmpty() && first.importedForms() > 0) {
        out.append(
            " (imported in %d of %d forms)".formatted(first.importedForms(), first.forms().size()));
      }
      for (int i = 1; i < skips.size(); i++) {
        out.append("\n    also, " + skips.get(i).cause());
      }
      out.append('\n');
    }
    out.append('\n');
  }

  public String summary() {
    long passedOver = imports.stream().filter(DefImport::isPassedOver).count();
    List<DefImport> skipped =
        imports.stream().filter(each -> !each.isPassedOver() && !each.skips().isEmpty()).toList();
    long partly = skipped.stream().filter(each -> each.importedForms() > 0).count();
    String summary =
        "GlobalISel imports %d of %s, and %d more in some forms."
            .formatted(imports.size() - passedOver - skipped.size(), count(imports.size()), partly);
    return passedOver == 0 || all
        ? summary
        : summary + " It passes over " + passedOver + " without a warning; --all lists them.";
  }

  private static String count(int patterns) {
    return Phrases.count(patterns, "pattern");
  }

  private static String sentences(Skip skip) {
    String cause = skip.cause();
    return Character.toUpperCase(cause.charAt(0)) + cause.substring(1) + ". " + skip.repair();
  }
}
