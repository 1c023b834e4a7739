package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The size of the largest connected group of nodes. Its state is a {@link Graph}. */
public final class Connected implements Measure {
  private final Expression node;
  private final Expression links;

  public Connected(Expression node, Expression links) {
    this.node = node;
    this.links = links;
  }

  @Override
  public @Nullable Object term(Frame frame) {
    Object added = node.evaluate(frame);
    if (added == null || !(links.evaluate(frame) instanceof List<?> neighbours)) {
      return null;
    }
    Object[] keys = neighbours.toArray();
    Arrays.setAll(keys, i -> Values.key(keys[i]));
    return tuple(Values.key(added), tuple(keys));
  }

  @Override
  public Object add(@Nullable Object state, Match match, Moment moment) {
    var graph = new Graph(state, moment);
    graph.put(part(match.term(), 0, Object.class), (List<?>) part(match.term(), 1, Object.class));
    return graph.state();
  }

  @Override
  public Number value(@Nullable Object state, Moment moment) {
    return state == null ? 0L : new Graph(state, moment).largestGroup();
  }

  @Override
  public boolean forgets() {
    return true;
  }

  @Override
  public Object forget(Object state, Object key, Moment moment) {
    var graph = new Graph(state, moment);
    graph.remove(key);
    return graph.state();
  }
}
