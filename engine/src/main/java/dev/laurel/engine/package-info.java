/** What every part of Laurel above the schemas shares. The engine is in the packages below. */
@NullMarked
package dev.laurel.engine;

import org.jspecify.annotations.NullMarked;
