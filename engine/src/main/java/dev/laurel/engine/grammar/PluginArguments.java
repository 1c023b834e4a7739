package dev.laurel.engine.grammar;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.grammar.Part.Gives;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a custom measure, handing its plugin the {@code args} that it asks for. */
final class PluginArguments implements CustomMeasure.Arguments {
  private static final class AlreadyReported extends RuntimeException {}

  private final Part args;
  private final Vocabulary names;
  private final Set<String> asked = new LinkedHashSet<>();

  private PluginArguments(Part args, Vocabulary names) {
    this.args = args;
    this.names = names;
  }

  static MeasureKind.@Nullable Built build(Part stat, Vocabulary names) {
    Part custom = stat.inner("custom");
    String name = custom.node().text("name");
    var plugins = names.definitions().plugins();
    CustomMeasure plugin = name == null ? null : plugins.get(name);
    if (plugin == null) {
      if (name != null) {
        custom.refuse(
            "name",
            "No plugin has a measure `%s`. Give its folder with `--plugins DIR`.%s"
                .formatted(name, Errors.suggest(name, plugins.keySet())));
      }
      return null;
    }
    var arguments = new PluginArguments(custom.inner("args"), names);
    try {
      Measure measure = plugin.create(arguments);
      arguments.refuseUnasked(plugin.name());
      return new MeasureKind.Built(measure, 0);
    } catch (AlreadyReported wrongArgument) {
      return null;
    } catch (RuntimeException refused) {
      custom.refuse("args", "`%s` refuses this: %s".formatted(name, refused.getMessage()));
      return null;
    }
  }

  private void refuseUnasked(String measure) {
    for (String given : args.node().entries().keySet()) {
      if (!asked.contains(given)) {
        args.refuse(
            given, "`%s` takes no `%s`.%s".formatted(measure, given, Errors.suggest(given, asked)));
      }
    }
  }

  @Override
  public Expression number(String name) {
    return expression(name, Gives.NUMBER);
  }

  @Override
  public Expression value(String name) {
    return expression(name, Gives.ONE);
  }

  @Override
  public @Nullable Object setting(String name) {
    asked.add(name);
    Node given = args.node().get(name);
    return given == null ? null : given.plain();
  }

  private Expression expression(String name, Gives gives) {
    asked.add(name);
    if (!(args.node().get(name) instanceof Node.Scalar)) {
      throw new IllegalArgumentException("`args` needs `" + name + "`, an expression.");
    }
    Expression expression = args.expression(name, names, gives);
    if (expression == null) {
      throw new AlreadyReported();
    }
    return expression;
  }
}
