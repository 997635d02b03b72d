package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.NameOrder;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.server.lsp.protocol.Markup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes an instruction's latency on each processor whose model gives one. */
record LatencyHover(Card card) {
  void write(Def instruction) {
    card.snapshot()
        .results()
        .flatMap(results -> results.analysis().schedule())
        .ifPresent(timetable -> write(instruction, timetable));
  }

  private void write(Def instruction, Timetable timetable) {
    Map<Timetable.Latency, List<MachineModel>> models =
        new TreeMap<>(
            Comparator.comparingLong(Timetable.Latency::least)
                .thenComparingLong(Timetable.Latency::most));
    for (MachineModel model : timetable.models()) {
      timetable
          .latencyOf(instruction, model)
          .filter(latency -> !model.processors().isEmpty())
          .ifPresent(
              latency -> models.computeIfAbsent(latency, key -> new ArrayList<>()).add(model));
    }
    List<Markup.Phrase> lines = new ArrayList<>();
    models.forEach(
        (latency, alike) ->
            lines.add(card.phrase().bold(cycles(latency)).text(" on " + processorsOf(alike))));
    card.in(Card.Section.LATENCY).lines(lines);
  }

  private static String cycles(Timetable.Latency latency) {
    String range = latency.least() == latency.most() ? "" : latency.least() + " to ";
    return range + latency.most() + (range.isEmpty() && latency.most() == 1 ? " cycle" : " cycles");
  }

  private static String processorsOf(List<MachineModel> models) {
    return models.stream()
        .flatMap(model -> model.processors().stream())
        .map(processor -> processor.find("Name") instanceof StringValue name ? name.value() : "?")
        .sorted(NameOrder::compare)
        .collect(Collectors.joining(", "));
  }
}
