/** What defs do to one another: the order of entries, dropped variants and inferred flags. */
package dev.tdlens.compiler.isel.pattern.order;
