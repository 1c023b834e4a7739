/** What a finished replay says of everyone: final progress, and figures for balancing. */
@NullMarked
package dev.laurel.offline.report;

import org.jspecify.annotations.NullMarked;
