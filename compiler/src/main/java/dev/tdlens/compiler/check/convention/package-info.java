/** Rules on calling conventions. */
package dev.tdlens.compiler.check.convention;
