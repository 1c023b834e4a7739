package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.cli.author.ExplainCommand;
import dev.laurel.cli.author.InitCommand;
import dev.laurel.cli.author.ReplayCommand;
import dev.laurel.cli.author.SchemaCommand;
import dev.laurel.cli.author.TestCommand;
import dev.laurel.cli.author.ValidateCommand;
import dev.laurel.cli.connect.ConnectCommand;
import dev.laurel.cli.connect.ExportCommand;
import dev.laurel.cli.connect.SendCommand;
import dev.laurel.cli.connect.TailCommand;
import dev.laurel.cli.correct.BanCommand;
import dev.laurel.cli.correct.CreditCommand;
import dev.laurel.cli.correct.MergeCommand;
import dev.laurel.cli.correct.UnbanCommand;
import dev.laurel.cli.correct.UnvoidCommand;
import dev.laurel.cli.correct.VoidCommand;
import dev.laurel.cli.operate.DemoCommand;
import dev.laurel.cli.operate.DeployCommand;
import dev.laurel.cli.operate.EraseCommand;
import dev.laurel.cli.operate.GrantCommand;
import dev.laurel.cli.operate.PlanCommand;
import dev.laurel.cli.operate.ProgressCommand;
import dev.laurel.cli.operate.RarityCommand;
import dev.laurel.cli.operate.RebuildCommand;
import dev.laurel.cli.operate.RecoverCommand;
import dev.laurel.cli.operate.RevokeCommand;
import dev.laurel.cli.operate.RunCommand;
import dev.laurel.cli.operate.SetAsideCommand;
import dev.laurel.cli.operate.StandingsCommand;
import dev.laurel.cli.operate.StatusCommand;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.cli.terminal.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code laurel} command. */
@Command(
    name = "laurel",
    synopsisSubcommandLabel = "COMMAND",
    description = "Turns a game's events into unlocks, exactly once.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel demo",
      "  laurel replay --catalog game.yaml events.jsonl",
      "  laurel run --catalog game.yaml",
      "  laurel send --help",
      "",
      "Exit codes: 0 fine, 1 failed, 2 bad usage or catalog, 3 reported bad rows."
    })
public final class Laurel {
  private final Terminal terminal;
  private boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  public Laurel(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] arguments) {
    Terminal terminal = Terminal.ofProcess();
    Runtime.getRuntime().addShutdownHook(new Thread(terminal.stopSignal()::raiseAndWait));
    System.exit(new Laurel(terminal).execute(arguments));
  }

  /** Runs a command in this JVM, and returns its exit code. */
  public static int run(InputStream in, OutputStream out, OutputStream err, String... arguments) {
    return new Laurel(new Terminal(in, out, err, false)).execute(arguments);
  }

  /**
   * In the order of the help. Unlike a constructor reference, a lambda loads no class until run.
   */
  private Map<String, Supplier<Callable<Integer>>> commands() {
    var commands = new LinkedHashMap<String, Supplier<Callable<Integer>>>();
    commands.put("demo", () -> new DemoCommand());
    commands.put("run", () -> new RunCommand());
    commands.put("send", () -> new SendCommand());
    commands.put("tail", () -> new TailCommand());
    commands.put("progress", () -> new ProgressCommand());
    commands.put("standings", () -> new StandingsCommand());
    commands.put("rarity", () -> new RarityCommand());
    commands.put("connect", () -> new ConnectCommand());
    commands.put("status", () -> new StatusCommand());
    commands.put("plan", () -> new PlanCommand());
    commands.put("deploy", () -> new DeployCommand());
    commands.put("rebuild", () -> new RebuildCommand());
    commands.put("recover", () -> new RecoverCommand());
    commands.put("grant", () -> new GrantCommand());
    commands.put("revoke", () -> new RevokeCommand());
    commands.put("void", () -> new VoidCommand());
    commands.put("unvoid", () -> new UnvoidCommand());
    commands.put("ban", () -> new BanCommand());
    commands.put("unban", () -> new UnbanCommand());
    commands.put("merge", () -> new MergeCommand());
    commands.put("credit", () -> new CreditCommand());
    commands.put("erase", () -> new EraseCommand());
    commands.put("set-aside", () -> new SetAsideCommand());
    commands.put("replay", () -> new ReplayCommand());
    commands.put("explain", () -> new ExplainCommand());
    commands.put("export", () -> new ExportCommand());
    commands.put("validate", () -> new ValidateCommand());
    commands.put("init", () -> new InitCommand());
    commands.put("test", () -> new TestCommand());
    commands.put("schema", () -> new SchemaCommand());
    commands.put("completion", () -> new CompletionCommand(() -> parser(new String[0])));
    return commands;
  }

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show the libraries' logs, and stack traces.")
  void verbose(boolean on) {
    if (on) {
      verbose = true;
      System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "info");
    }
  }

  public int execute(String... arguments) {
    if (arguments.length > 0 && arguments[0].equals("help")) {
      return execute(
          Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help")).toArray(String[]::new));
    }
    try {
      return parser(arguments).execute(arguments);
    } catch (Error error) {
      return report(error);
    } finally {
      terminal.stopSignal().commandFinished();
    }
  }

  private CommandLine parser(String[] arguments) {
    var parser = new CommandLine(this);
    parser
        .getCommandSpec()
        .version("laurel " + Laurel.class.getPackage().getImplementationVersion());
    // Reading a command's options loads its libraries, so only the one asked for is read.
    Map<String, Supplier<Callable<Integer>>> commands = commands();
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().retainAll(List.of(arguments[0]));
    }
    commands.forEach((name, command) -> parser.addSubcommand(name, command.get()));
    return parser
        .setOut(writer(terminal.out()))
        .setErr(writer(terminal.err()))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionStrategy(this::dispatch)
        .setParameterExceptionHandler((mistake, all) -> reportUsage(mistake))
        .setExecutionExceptionHandler((thrown, command, parsed) -> report(thrown));
  }

  private int dispatch(ParseResult parsed) {
    for (CommandLine named : parsed.asCommandLineList()) {
      if (named.getCommand() instanceof Subcommand command) {
        command.attach(terminal);
      }
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8), true);
  }

  private int reportUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (command.getParent() == null && !(mistake instanceof UnmatchedArgumentException)) {
      command.usage(command.getErr());
      return ExitCode.USAGE;
    }
    List<String> near =
        mistake instanceof UnmatchedArgumentException unknown
            ? unknown.getSuggestions()
            : List.of();
    terminal.say(
        "%s. %sSee `%s --help`."
            .formatted(
                describe(mistake),
                near.isEmpty() ? "" : "Did you mean `" + near.get(0) + "`? ",
                command.getCommandSpec().qualifiedName()));
    return ExitCode.USAGE;
  }

  private static String describe(ParameterException mistake) {
    ArgSpec argument = mistake.getArgSpec();
    if (argument == null || mistake.getValue() == null || !argument.type().isEnum()) {
      return String.valueOf(mistake.getMessage()).replaceFirst("\\.$", "");
    }
    // picocli would list the choices as Java spells them.
    String choices =
        Stream.of(argument.type().getEnumConstants())
            .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", "))
            .replaceFirst(", ([^,]*)$", " or $1");
    String place = argument instanceof OptionSpec option ? " for " + option.longestName() : "";
    return "Expected %s%s, not `%s`".formatted(choices, place, mistake.getValue());
  }

  private int report(Throwable thrown) {
    Failure failure = Failure.of(thrown, terminal.folder());
    if (verbose) {
      thrown.printStackTrace(terminal.err());
    }
    // As in `laurel tail unlocks | head`: the reader has all it wants.
    if ("Broken pipe".equals(failure.getMessage())) {
      return ExitCode.FINE;
    }
    terminal.say(failure.getMessage());
    return failure.exitCode();
  }
}
