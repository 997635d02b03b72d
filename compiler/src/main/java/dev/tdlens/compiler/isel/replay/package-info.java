/**
 * Records what {@code llc} selected for real functions, and replays it on the patterns as they are
 * now. Each node is judged on its own, in the DAG in which {@code llc} met it, and the checks that
 * tdlens cannot read are answered as the log showed.
 */
package dev.tdlens.compiler.isel.replay;
