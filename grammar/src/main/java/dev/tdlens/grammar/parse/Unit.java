package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.text.Anchor;

/**
 * A statement or block header with an anchor of its own, and its place in one version of a file.
 *
 * @param selfContained whether its text alone decides how it parses, and parsing it has no other
 *     result: it holds no error, no directive and no include in a body
 */
record Unit(Object node, Anchor anchor, int start, int end, int tokens, boolean selfContained) {
  Unit movedTo(int newStart) {
    return newStart == start
        ? this
        : new Unit(node, anchor, newStart, newStart + end - start, tokens, selfContained);
  }
}
