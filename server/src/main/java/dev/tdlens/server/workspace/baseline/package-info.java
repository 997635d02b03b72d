/** Baseline files, and what identifies a finding in them from one commit to the next. */
package dev.tdlens.server.workspace.baseline;
