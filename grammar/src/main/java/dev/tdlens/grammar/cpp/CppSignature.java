package dev.tdlens.grammar.cpp;

/**
 * That a function exists, whether or not its body is in the same file.
 *
 * @param owner the innermost class or namespace, or the qualifier of the name
 * @param leavesObject whether it is {@code const} or {@code static}, and so cannot change the
 *     object that it is called on
 */
public record CppSignature(String owner, String name, boolean leavesObject) {}
