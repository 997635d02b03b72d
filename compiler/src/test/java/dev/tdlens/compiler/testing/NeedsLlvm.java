package dev.tdlens.compiler.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * Marks a class of tests that need a {@link RealLlvm}. Without one they are counted as skipped. A
 * test factory needs this, since one that gives up by an assumption is not counted at all.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(named = RealLlvm.SOURCE, matches = ".+")
@EnabledIfEnvironmentVariable(named = RealLlvm.BIN, matches = ".+")
public @interface NeedsLlvm {}
