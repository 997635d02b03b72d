/** The rules about selection patterns. */
package dev.tdlens.compiler.check.isel;
