/** Expands one def into its entries: alternatives, commuted variants and hardware modes. */
package dev.tdlens.compiler.isel.pattern.expand;
