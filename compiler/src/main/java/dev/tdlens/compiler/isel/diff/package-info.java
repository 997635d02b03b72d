/**
 * Tells what differs between two versions of a description, in its records and in what it selects.
 */
package dev.tdlens.compiler.isel.diff;
