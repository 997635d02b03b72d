/**
 * Tries a finding's fixes before the user sees them. A rule only proposes a fix, from what it knows
 * of one root. Here the edited text is analysed in every root, and with every choice of macros.
 */
package dev.tdlens.server.fix;
