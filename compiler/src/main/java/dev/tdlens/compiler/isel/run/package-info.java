/**
 * Sample runs: a DAG taken through combining and legalization, selection by the matcher table,
 * emission, the two-address pass and verification. {@link dev.tdlens.compiler.isel.run.Runner} is
 * the way in.
 */
package dev.tdlens.compiler.isel.run;
