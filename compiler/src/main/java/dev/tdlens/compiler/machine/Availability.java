package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a subtarget must be like for a pattern to apply.
 *
 * @param predicates the {@code Predicate} defs that must all hold
 * @param mode the hardware mode, or null for any
 */
public record Availability(List<Def> predicates, @Nullable ModeCondition mode) {}
