package dev.laurel.output;

import java.io.Flushable;
import java.io.IOException;

/** Writes records in one format. */
interface Rows<T> extends Flushable {
  void write(T record) throws IOException;
}
