package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.record.IntValue;
import java.util.ArrayList;
import java.util.List;

/**
 * A register's place in the enumeration ({@code LessRecordRegister}): by {@code PositionOrder},
 * then by how many runs of letters and digits its name has, then by the letters, then the numbers.
 */
record RegisterOrder(Register register, long position, List<String> runs)
    implements Comparable<RegisterOrder> {

  static List<Register> sorted(List<Register> registers) {
    return registers.stream().map(RegisterOrder::of).sorted().map(RegisterOrder::register).toList();
  }

  private static RegisterOrder of(Register register) {
    String name = register.name();
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int at = 1; at <= name.length(); at++) {
      if (at == name.length()
          || Character.isDigit(name.charAt(at)) != Character.isDigit(name.charAt(start))) {
        runs.add(name.substring(start, at));
        start = at;
      }
    }
    long position =
        register.prototype().find("PositionOrder") instanceof IntValue n ? n.value() : 0;
    return new RegisterOrder(register, position, runs);
  }

  @Override
  public int compareTo(RegisterOrder other) {
    int order = Long.compare(position, other.position);
    if (order == 0) {
      order = Integer.compare(runs.size(), other.runs.size());
    }
    for (int i = 0; order == 0 && i < runs.size(); i += 2) {
      order = runs.get(i).compareTo(other.runs.get(i));
    }
    for (int i = 1; order == 0 && i < runs.size(); i += 2) {
      order = Integer.compare(runs.get(i).length(), other.runs.get(i).length());
      if (order == 0) {
        order = runs.get(i).compareTo(other.runs.get(i));
      }
    }
    return order;
  }
}
