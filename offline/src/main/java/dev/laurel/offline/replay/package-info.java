/** Folds rows in this process, with the same stages as the pipeline. */
@NullMarked
package dev.laurel.offline.replay;

import org.jspecify.annotations.NullMarked;
