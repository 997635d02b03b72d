package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.Library;
import dev.tdlens.compiler.cpp.value.Operators;
import dev.tdlens.compiler.cpp.value.TypeLibrary;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.grammar.cpp.CppOutline;
import java.util.List;
import java.util.Set;

/**
 * What every run on one backend shares.
 *
 * @param subtargetNames the variables that hold the subtarget even if no declaration is in sight
 */
public record CppProgram(
    Logic logic,
    CppIndex index,
    ModelledObject subtarget,
    Set<String> subtargetNames,
    TypeLibrary types,
    Operators operators,
    Library library) {

  public CppProgram(
      Logic logic,
      CppIndex index,
      ModelledObject subtarget,
      Set<String> subtargetNames,
      TypeLibrary types) {
    this(
        logic,
        index,
        subtarget,
        subtargetNames,
        types,
        new Operators(logic, types),
        new Library(types));
  }

  /** The same backend with some more of its files. */
  public CppProgram with(List<CppOutline> more) {
    return new CppProgram(
        logic, index.with(more), subtarget, subtargetNames, types, operators, library);
  }
}
