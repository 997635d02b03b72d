package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@code SchedMachineModel}, or the itineraries of processors that have none, with the records
 * that belong to it. It knows nothing of instructions, and never changes once it has been read.
 */
public final class MachineModel {
  /** Two records of a model that both speak for one write, read or itinerary class. */
  public record Repeat(Def subject, Def earlier, Def later) {}

  private final Def def;
  private final List<Def> processors = new ArrayList<>();
  private final Map<Def, List<Def>> aliases = new HashMap<>();
  private final Map<Def, Def> itineraryData = new HashMap<>();

  /** The {@code WriteRes}, {@code ReadAdvance} or {@code ItinRW} for each subject. */
  private final Map<Def, Def> bindings = new HashMap<>();

  private final List<Def> writeResources = new ArrayList<>();
  private final List<Def> itinRws = new ArrayList<>();
  private final List<Repeat> repeats = new ArrayList<>();

  private MachineModel(Def def) {
    this.def = def;
    itineraries().defs("IID").forEach(data -> itineraryData.put(data.def("TheClass"), data));
  }

  /** The models that LLVM knows: those of processors, and {@code NoSchedModel}. */
  public static List<MachineModel> readAll(Function<String, List<Def>> defsOf) {
    Map<Def, MachineModel> models = new LinkedHashMap<>();
    defsOf.apply("SchedMachineModel").stream()
        .filter(MachineModel::isNone)
        .forEach(none -> models.computeIfAbsent(none, MachineModel::new));
    for (Def processor : defsOf.apply("Processor")) {
      Def own = processor.def("ProcItin");
      Def key = own.list("IID").size() > 0 ? own : processor.def("SchedModel");
      models.computeIfAbsent(key, MachineModel::new).processors.add(processor);
    }
    for (String kind : List.of("ProcWriteResources", "ReadAdvance", "ItinRW")) {
      for (Def each : defsOf.apply(kind)) {
        MachineModel model = each.find("SchedModel") instanceof Def of ? models.get(of) : null;
        if (model != null) {
          model.add(each);
        }
      }
    }
    for (Def alias : defsOf.apply("SchedAlias")) {
      Def matched = alias.def("MatchRW");
      for (MachineModel model : models.values()) {
        if (model.admits(alias) || model.admits(alias.def("AliasRW"))) {
          model.aliases.computeIfAbsent(matched, key -> new ArrayList<>()).add(alias);
        }
      }
    }
    return List.copyOf(models.values());
  }

  private static boolean isNone(Def model) {
    return model.isNamed("NoSchedModel");
  }

  private void add(Def member) {
    if (member.isA("ProcWriteResources")) {
      writeResources.add(member);
      if (member.find("WriteType") instanceof Def write) {
        bind(write, member);
      }
    } else if (member.isA("ReadAdvance")) {
      bind(member.def("ReadType"), member);
    } else {
      itinRws.add(member);
      member.defs("MatchedItinClasses").forEach(itinerary -> bind(itinerary, member));
    }
  }

  private void bind(Def subject, Def member) {
    Def earlier = bindings.putIfAbsent(subject, member);
    if (earlier != null && earlier != member) {
      repeats.add(new Repeat(subject, earlier, member));
    }
  }

  public Def def() {
    return def;
  }

  public List<Def> processors() {
    return Collections.unmodifiableList(processors);
  }

  /** Whether it promises a schedule for every instruction. */
  public boolean isComplete() {
    return def.find("CompleteModel") == BitValue.ONE;
  }

  /** Whether it costs instructions by their writes and reads, all of which it must then define. */
  public boolean costsWrites() {
    return !writeResources.isEmpty() || !itinRws.isEmpty();
  }

  /** Whether an instruction needs one of the model's {@code UnsupportedFeatures}. */
  public boolean excludes(Def instruction) {
    return def.find("UnsupportedFeatures") instanceof ListValue lacking
        && !Collections.disjoint(lacking.elements(), instruction.list("Predicates").elements());
  }

  /** Its {@code ProcessorItineraries}. */
  public Def itineraries() {
    return def.isA("ProcessorItineraries") ? def : def.def("Itineraries");
  }

  public boolean hasItineraries() {
    return !itineraryData.isEmpty();
  }

  /** The {@code InstrItinData} for an itinerary class; the last, if there are several. */
  public @Nullable Def dataOf(Def itinerary) {
    return itineraryData.get(itinerary);
  }

  /** The record that speaks for a write, a read or an itinerary class. */
  public @Nullable Def bindingOf(Def subject) {
    return bindings.get(subject);
  }

  /** Its own {@code WriteRes} and {@code SchedWriteRes} records. */
  public Collection<Def> writeResources() {
    return Collections.unmodifiableList(writeResources);
  }

  public List<Repeat> repeats() {
    return Collections.unmodifiableList(repeats);
  }

  /** The {@code SchedAlias} records for a write or read that are its own, or whose meaning is. */
  List<Def> aliasesOf(Def matched) {
    return aliases.getOrDefault(matched, List.of());
  }

  /** Whether a record names this model, or none. */
  boolean admits(Def member) {
    return !(member.find("SchedModel") instanceof Def model) || model == def || isNone(model);
  }

  /**
   * Equal when made of the same records, so that an edit to one model leaves the others checked.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof MachineModel model
            && def == model.def
            && processors.equals(model.processors)
            && writeResources.equals(model.writeResources)
            && itinRws.equals(model.itinRws)
            && repeats.equals(model.repeats)
            && bindings.equals(model.bindings)
            && aliases.equals(model.aliases));
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
