package dev.tdlens.grammar.parse;

import java.util.ArrayList;
import java.util.List;

/**
 * The calls that one scan made to its environment. While they get the same answers, the same text
 * yields the same tokens, so replaying them stands in for a scan.
 */
final class Transcript implements PreprocessorHost {
  /** One call. */
  sealed interface Call {
    /** Makes the call again, and tells whether it went as before. */
    boolean repeat(PreprocessorHost environment);
  }

  record Test(String macro, boolean defined) implements Call {
    @Override
    public boolean repeat(PreprocessorHost environment) {
      return environment.isDefined(macro) == defined;
    }
  }

  record Define(String macro) implements Call {
    @Override
    public boolean repeat(PreprocessorHost environment) {
      environment.define(macro);
      return true;
    }
  }

  private record Include(String path, int start, int end) implements Call {
    @Override
    public boolean repeat(PreprocessorHost environment) {
      environment.include(path, start, end);
      return true;
    }
  }

  private final PreprocessorHost environment;
  private final List<Call> calls;
  private int next;

  /** The calls in {@code alreadyMade} are not passed on to the environment a second time. */
  Transcript(PreprocessorHost environment, List<Call> alreadyMade) {
    this.environment = environment;
    this.calls = new ArrayList<>(alreadyMade);
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  @Override
  public boolean isDefined(String macro) {
    if (next == calls.size()) {
      calls.add(new Test(macro, environment.isDefined(macro)));
    }
    return ((Test) calls.get(next++)).defined();
  }

  @Override
  public void define(String macro) {
    make(new Define(macro));
  }

  @Override
  public void include(String path, int start, int end) {
    make(new Include(path, start, end));
  }

  private void make(Call call) {
    if (next++ == calls.size()) {
      calls.add(call);
      call.repeat(environment);
    }
  }
}
