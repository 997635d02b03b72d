package dev.tdlens.compiler.dag;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What one run took for granted about code that it cannot read, and what the user decided. */
public final class Assumptions {
  /**
   * One thing taken for granted. The name is what {@code --assume} takes, and does not change when
   * the description is edited elsewhere.
   */
  public record Assumption(String name, boolean value, String reason) {}

  private final Map<String, Boolean> given;
  private final Map<String, Assumption> made = new LinkedHashMap<>();

  public Assumptions(Map<String, Boolean> given) {
    this.given = Map.copyOf(given);
  }

  /**
   * The given value, or else the default; either way the assumption is listed. The reason is asked
   * for only then.
   */
  public boolean assume(String name, boolean byDefault, Supplier<String> reason) {
    boolean value = given.getOrDefault(name, byDefault);
    if (!made.containsKey(name)) {
      made.put(name, new Assumption(name, value, reason.get()));
    }
    return value;
  }

  /** The names of the assumptions that were given. */
  public Set<String> givenNames() {
    return given.keySet();
  }

  public Optional<Boolean> given(String name) {
    return Optional.ofNullable(given.get(name));
  }

  /** The assumptions made so far, in order of first use. */
  public List<Assumption> made() {
    return List.copyOf(made.values());
  }
}
