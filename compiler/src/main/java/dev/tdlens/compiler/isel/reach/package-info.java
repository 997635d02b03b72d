/**
 * Finds the entries of the matcher table that can never win. "Dead" is certain, given that C++
 * predicates have no side effects and DAGs obey their nodes' type profiles; "alive" is not.
 */
package dev.tdlens.compiler.isel.reach;
