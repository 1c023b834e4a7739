/** What a finished replay says of everyone: final progress, and figures for balancing. */
@NullMarked
package dev.laurel.history.report;

import org.jspecify.annotations.NullMarked;
