/** Every command, format, route, connector and measure, at three sizes and beside a floor. */
@NullMarked
package dev.laurel.benchmarks.interfaces;

import org.jspecify.annotations.NullMarked;
