/**
 * Reads as much of C++ as a backend's predicates and lowering need. {@link
 * dev.tdlens.grammar.cpp.CppOutline} finds definitions by matching braces, and a body is parsed
 * only when it is asked for. Offsets count from the start of the text that was given.
 */
package dev.tdlens.grammar.cpp;
