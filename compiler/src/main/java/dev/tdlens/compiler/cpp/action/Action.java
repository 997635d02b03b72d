package dev.tdlens.compiler.cpp.action;

import java.util.Optional;

/** What legalization does with an operation on a type. */
public enum Action {
  LEGAL("Legal"),
  PROMOTE("Promote"),
  EXPAND("Expand"),
  LIB_CALL("LibCall"),
  CUSTOM("Custom");

  private final String spelling;

  Action(String spelling) {
    this.spelling = spelling;
  }

  /** The action that C++ spells so. */
  public static Optional<Action> parse(String spelling) {
    for (Action action : values()) {
      if (action.spelling.equals(spelling)) {
        return Optional.of(action);
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return spelling;
  }
}
