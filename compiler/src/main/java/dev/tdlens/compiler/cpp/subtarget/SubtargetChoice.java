package dev.tdlens.compiler.cpp.subtarget;

import java.util.List;
import java.util.Map;

/**
 * A subtarget as a user would give it.
 *
 * @param features {@code -mattr} names, sorted, without those that others imply
 * @param assumed the assumptions that must differ from their defaults
 */
public record SubtargetChoice(List<String> features, Map<String, Boolean> assumed) {}
