/** The one seam for what differs between LLVM releases. */
package dev.tdlens.compiler.release;
