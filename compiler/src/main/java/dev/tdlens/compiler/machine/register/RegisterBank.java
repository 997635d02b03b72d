package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A target's registers and register classes. What takes long to derive, and only the matcher table
 * or a question about sub-registers needs, is worked out on first use. Any thread may use it.
 */
public final class RegisterBank {
  private final TypeSystem types;
  private final LlvmRelease release;
  private final Map<Def, Register> byDef = new LinkedHashMap<>();
  private final Map<Def, RegisterClass> classes = new LinkedHashMap<>();
  private final Map<RegisterClass, Footprint> footprints = new LinkedHashMap<>();
  private final Map<Def, List<RegisterClass>> classesByRegister = new HashMap<>();
  private final Set<String> names;
  private final SubRegisters subRegisters;
  private @Nullable Map<Def, Integer> classNumbers;
  private boolean tooManyClasses;

  public RegisterBank(
      Records records, TypeSystem types, LlvmRelease release, Consumer<Diagnostic> report) {
    this.types = types;
    this.release = release;
    records.derivedFromByName("Register").forEach(def -> byDef.put(def, new Register(def)));
    RegisterSets sets = new RegisterSets(records::find, byDef);
    List<Register> numbered = number(records.derivedFromByName("RegisterTuples"), sets, report);
    names = numbered.stream().map(Register::name).collect(Collectors.toUnmodifiableSet());
    for (Def def : records.derivedFromByName("RegisterClass")) {
      Rejection.check(() -> declare(def, sets, report), report);
    }
    subRegisters =
        new SubRegisters(numbered, byDef, records.derivedFromByName("SubRegIndex"), report);
    RegisterChecks.ofIndices(byDef.keySet(), report);
    if (release.has(PatternTrait.PARTS_FIT_REGISTER)) {
      RegisterChecks.ofParts(footprints, report);
    }
  }

  /** As in {@code CodeGenRegBank}, tuples follow the defs, unless those are {@code X86Reg}s. */
  private List<Register> number(List<Def> tuples, RegisterSets sets, Consumer<Diagnostic> report) {
    List<Register> all = new ArrayList<>(byDef.values());
    boolean mixed = !all.isEmpty() && all.get(0).origin().isA("X86Reg");
    List<Register> ordered = new ArrayList<>(RegisterOrder.sorted(all));
    for (Def def : tuples) {
      Rejection.check(() -> ordered.addAll(RegisterOrder.sorted(sets.expand(def))), report);
    }
    List<Register> numbered = mixed ? RegisterOrder.sorted(ordered) : ordered;
    for (int i = 0; i < numbered.size(); i++) {
      numbered.get(i).assignNumber(i + 1);
    }
    return numbered;
  }

  private void declare(Def def, RegisterSets sets, Consumer<Diagnostic> report) {
    Rejection.check(() -> sets.expand(def), report);
    RegisterClass declared = new RegisterClass(def, sets.expand(def), types.listedBy(def));
    classes.put(def, declared);
    for (Register member : declared.members()) {
      if (member.tupleParts() == null) {
        classesByRegister.computeIfAbsent(member.origin(), key -> new ArrayList<>()).add(declared);
      }
    }
    footprints.put(declared, Footprint.of(declared, types));
    Rejection.check(() -> RegisterChecks.ofClass(def, release), report);
    if (def.isSet("AltOrders") && !declared.members().isEmpty()) {
      for (Value order : def.list("AltOrders").elements()) {
        checkOrder(declared, sets.evaluate(order, def, def.span()));
      }
    }
  }

  private static void checkOrder(RegisterClass declared, List<Register> order) {
    Set<Register> members = new HashSet<>(declared.members());
    for (Register register : order) {
      if (!members.contains(register)) {
        String message = "An alternative order lists " + register + ", which is not in the class.";
        throw Rejection.ofField(declared.def(), "bad-register-class", message, "AltOrders");
      }
    }
  }

  /** Reports the {@code CalleeSavedRegs} whose sets cannot be worked out. */
  public void checkSaveLists(List<Def> lists, BiConsumer<Diagnostic, Def> report) {
    Map<String, Def> named = new HashMap<>();
    Stream.of(byDef.keySet(), classes.keySet(), lists)
        .forEach(defs -> defs.forEach(def -> named.put(def.name(), def)));
    RegisterSets sets = new RegisterSets(named::get, byDef);
    classes.values().forEach(declared -> sets.assume(declared.def(), declared.members()));
    for (Def list : lists) {
      Rejection.check(() -> sets.expand(list), fault -> report.accept(fault, list));
      if (list.find("OtherPreserved") instanceof DagValue more) {
        Rejection.check(
            () -> sets.evaluate(more, list, more.span()), fault -> report.accept(fault, list));
      }
    }
  }

  /** The names of all registers, tuples included. */
  public Set<String> names() {
    return names;
  }

  public @Nullable Register register(Def def) {
    return byDef.get(def);
  }

  /** The declared classes, in name order. */
  public List<RegisterClass> classes() {
    return List.copyOf(classes.values());
  }

  public @Nullable RegisterClass registerClass(Def def) {
    return classes.get(def);
  }

  /** Whether a class has no register that another lacks, and spills at least as strictly. */
  public boolean isSubclass(RegisterClass inner, RegisterClass outer) {
    Footprint own = footprints.get(inner);
    Footprint asked = footprints.get(outer);
    return inner == outer
        || ((own == null || asked == null || own.serves(asked))
            && new HashSet<>(outer.members()).containsAll(inner.members()));
  }

  /** The declared classes that hold a register, in name order. */
  public List<RegisterClass> classesOf(Def register) {
    return List.copyOf(classesByRegister.getOrDefault(register, List.of()));
  }

  /** The types of all the classes that hold a register; unknown if none does. */
  public TypeSet typesOf(Def register) {
    List<TypeSet> all = new ArrayList<>();
    classesOf(register).forEach(holder -> all.addAll(holder.types()));
    return types.sortedUnion(all);
  }

  /** Whether each register that both banks have has the same types in both. */
  public boolean keepsTypesOf(RegisterBank earlier) {
    return byDef.keySet().stream()
        .filter(earlier.byDef::containsKey)
        .allMatch(register -> typesOf(register) == earlier.typesOf(register));
  }

  /** The type of a register as a result: the first type of the first class that holds it. */
  public @Nullable ValueType resultTypeOf(Def register) {
    return classesOf(register).stream()
        .min(Comparator.comparingInt(holder -> classNumber(holder.def())))
        .flatMap(holder -> holder.types().get(0).in(HardwareMode.DEFAULT).stream().findFirst())
        .orElse(null);
  }

  /** The part of a register that a {@code SubRegIndex} def names, if it has one. */
  public @Nullable Register subRegister(Register whole, Def index) {
    return subRegisters.find(whole, index);
  }

  /** The value of a {@code SubRegIndex} def in its enumeration, from 1. */
  public int indexNumber(Def index) {
    return subRegisters.numberOf(index);
  }

  /** The ID of a class, from 0, among the declared classes and those that LLVM infers. */
  public synchronized int classNumber(Def registerClass) {
    if (classNumbers == null) {
      ClassNumbering numbering = new ClassNumbering(subRegisters, release);
      classNumbers = numbering.number(footprints);
      tooManyClasses = numbering.wasCutShort();
    }
    return classNumbers.getOrDefault(registerClass, 0);
  }

  /** Whether {@link #classNumber} has had to stop inferring classes, and may be wrong. */
  public synchronized boolean hasTooManyClasses() {
    return tooManyClasses;
  }
}
