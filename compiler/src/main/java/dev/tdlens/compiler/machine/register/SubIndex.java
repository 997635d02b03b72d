package dev.tdlens.compiler.machine.register;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A sub-register index, declared or inferred, while the facts about it are gathered. */
final class SubIndex implements Comparable<SubIndex> {
  final String name;
  final int number;

  /** For each index {@code b}, the index that reaches part {@code b} of this part in one step. */
  final SortedMap<SubIndex, SubIndex> composed = new TreeMap<>();

  /** The indices of the pieces that make up this part, if it is known to be just those. */
  List<SubIndex> pieces = List.of();

  /** Whether it names no real register. */
  boolean artificial = true;

  SubIndex(String name, int number) {
    this.name = name;
    this.number = number;
  }

  /** Adds the smallest pieces of this part to a list. */
  void addSmallestPieces(List<SubIndex> smallest) {
    List<SubIndex> own = pieces;
    if (own.isEmpty()) {
      smallest.add(this);
      return;
    }
    pieces = List.of(); // ends the walk if an index claims to cover itself
    List<SubIndex> flat = new ArrayList<>();
    own.forEach(piece -> piece.addSmallestPieces(flat));
    pieces = flat;
    smallest.addAll(flat);
  }

  @Override
  public int compareTo(SubIndex other) {
    return Integer.compare(number, other.number);
  }
}
