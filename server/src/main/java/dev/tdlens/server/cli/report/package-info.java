/** One renderer for each output format of {@code lint}, and the rule reference. */
package dev.tdlens.server.cli.report;
