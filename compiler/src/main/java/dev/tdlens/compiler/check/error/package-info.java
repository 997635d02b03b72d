/** The pages of the errors that the phases before the rules report. */
package dev.tdlens.compiler.check.error;
