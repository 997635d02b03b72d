package dev.tdlens.compiler.isel.global.mir;

import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Tells which {@code RegisterBank} def holds a class. Any thread may use it. */
public final class Banks {
  private final RegisterBank registers;
  private final Map<Def, Set<Register>> held = new LinkedHashMap<>();
  private final Map<Def, Optional<Def>> byClass = new ConcurrentHashMap<>();

  public Banks(List<Def> banks, RegisterBank registers) {
    this.registers = registers;
    for (Def bank : banks) {
      Set<Register> all = new HashSet<>();
      if (bank.find("RegisterClasses") instanceof ListValue listed) {
        for (Value each : listed.elements()) {
          RegisterClass declared = each instanceof Def def ? registers.registerClass(def) : null;
          if (declared != null) {
            declared.members().forEach(member -> addWithParts(member, all));
          }
        }
      }
      held.put(bank, all);
    }
  }

  private void addWithParts(Register register, Set<Register> all) {
    if (!all.add(register)) {
      return;
    }
    List<Register> tuple = register.tupleParts();
    Stream<Register> parts =
        tuple != null
            ? tuple.stream()
            : register.origin().defs("SubRegs").stream()
                .flatMap(part -> Stream.ofNullable(registers.register(part)));
    parts.forEach(part -> addWithParts(part, all));
  }

  /** The one bank with registers of a class. With none or several, the C++ decides. */
  Optional<Def> of(RegisterClass declared) {
    return byClass.computeIfAbsent(
        declared.def(),
        unseen -> {
          List<Def> holders = new ArrayList<>(held.keySet());
          holders.removeIf(bank -> Collections.disjoint(held.get(bank), declared.members()));
          return holders.size() == 1 ? Optional.of(holders.get(0)) : Optional.empty();
        });
  }

  /** Whether two classes are sure to be in the same bank. */
  boolean agree(RegisterClass one, RegisterClass other) {
    return one.def() == other.def() || (of(one).isPresent() && of(one).equals(of(other)));
  }

  /** Whether every value is in the same bank, as there is no other. */
  boolean isSingle() {
    return held.size() == 1;
  }
}
