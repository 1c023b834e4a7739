package dev.laurel.benchmarks.interfaces;

/**
 * One interface, and the least that anything doing its job would have to do.
 *
 * @param floor that least, in words
 */
record Case(String name, Sizes sizes, String floor, Script script) {
  /** Has the watch time Laurel and the floor once each, and throws if a result is wrong. */
  interface Script {
    void play(int size, Watch watch) throws Exception;
  }
}
