/** How reading a target gives up on one record, and how the reasons become findings. */
package dev.tdlens.compiler.machine.fault;
