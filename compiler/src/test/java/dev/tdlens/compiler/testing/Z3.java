package dev.tdlens.compiler.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.UncheckedIOException;
import java.util.List;

/** The solver that tests use, if it is on the path. */
public final class Z3 {
  private Z3() {}

  /** Its command. Without it, the calling test is skipped and says so. */
  public static String require() {
    try {
      RealLlvm.run(List.of("z3", "--version"));
    } catch (UncheckedIOException missing) {
      String notice = "Skipped: this test needs z3 on the path.";
      System.err.println(notice);
      assumeTrue(false, notice);
    }
    return "z3";
  }
}
