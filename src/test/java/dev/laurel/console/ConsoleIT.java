package dev.laurel.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.ALERT;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.LISTITEM;
import static com.microsoft.playwright.options.AriaRole.PROGRESSBAR;
import static com.microsoft.playwright.options.AriaRole.SEARCHBOX;
import static com.microsoft.playwright.options.AriaRole.TEXTBOX;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The console in Chromium, against a real broker and pipeline. */
@Tag("full")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsoleIT {
  private static final String KEEPER = "<b>Keeper</b> & co";
  private static final String MARKUP = "</p><script>alert(1)</script>";
  private static final String ODD_PLAYER = "<u>a/b</u> 100%?#; 雪 مرحبا";

  private static Zoo zoo;
  private static Chromium chromium;
  private static Tab tab;

  @BeforeAll
  static void start(@TempDir Path state) {
    zoo = new Zoo(state);
    chromium = new Chromium();
    tab = chromium.open(zoo.url());
    tab.signIn(Zoo.ADMIN_KEY);
    tab.button("Sign out").waitFor();
  }

  @BeforeEach
  void leaveTheLastPage() {
    tab.visit("nowhere");
    assertThat(tab.main()).containsText("The console has no such page.");
  }

  @AfterEach
  void noTextBecameMarkup() {
    tab.page.unrouteAll();
    assertThat(tab.page.locator("body :is(b, i, u, script, img[src=x])")).hasCount(0);
  }

  @AfterAll
  static void stop() {
    try (Zoo game = zoo;
        Chromium browser = chromium) {
      tab.close();
    }
  }

  private static void feed(String player, String animal, Object amount) {
    zoo.post(player, "fed", Map.of("animal", animal, "amount", amount));
  }

  private static Locator item(Locator list, String text) {
    return list.getByRole(LISTITEM).filter(new Locator.FilterOptions().setHasText(text));
  }

  @Test
  @Order(1)
  void gameThatNobodyHasPlayedSaysSo() {
    Map.of(
            "", "No unlocks yet",
            "players", "Nobody yet",
            "players/ann", "Nothing in the log",
            "standings", "Nothing in play",
            "standings/feast", "Name a team",
            "rejects", "No rejects",
            "achievements/absent", "Not found")
        .forEach(
            (address, words) -> {
              tab.visit(address);
              assertThat(tab.main()).containsText(words);
            });
  }

  @Test
  void overviewShowsTheRateAndEachUnlockAsItComes() {
    tab.visit("");
    assertThat(tab.main()).containsText(Pattern.compile("Lag\\d+"));

    feed("<u>ola</u>", "emu", 3);

    assertThat(tab.panel("Latest unlocks")).containsText("<u>ola</u> unlocked " + KEEPER);
    assertThat(tab.main()).containsText(Pattern.compile("Event rate(0\\.|[1-9])"));
    tab.visit("players");
    tab.named(LINK, "<u>ola</u>").click();
    assertThat(tab.main()).containsText("5 points");
  }

  @Test
  void viewHasIconsAndRarityAndCanBeSearched() {
    feed("cy", "emu", 3);
    tab.visit("achievements");

    Locator keeper = item(tab.main(), KEEPER);
    assertThat(keeper).containsText("<img src=x onerror=alert(1)> Feed three.");
    assertThat(keeper).containsText(Pattern.compile("(Common|are)[1-9][\\d.]*%"));
    assertThat(keeper.locator("img")).hasJSProperty("naturalWidth", 64);
    assertThat(item(tab.main(), "Sweeper").locator("img")).hasCount(0);
    assertThat(item(tab.main(), "Secret")).containsText("Hidden");

    tab.named(SEARCHBOX, "Search").fill("<I>DAILY");
    assertThat(tab.main().getByRole(LISTITEM)).hasCount(1);
    keeper.click();
    assertThat(tab.panel("Tiers")).containsText("target 3");
  }

  @Test
  void toastArrivesForAPostedEventWhateverThePlayerIsCalled() {
    tab.visit("players");
    tab.named(TEXTBOX, "Player id").fill(ODD_PLAYER);
    tab.button("Look up").click();
    assertThat(tab.page.locator("h1")).hasText(ODD_PLAYER);
    assertThat(tab.main()).containsText("Live");

    feed(ODD_PLAYER, "emu", 2);
    assertThat(tab.named(PROGRESSBAR, KEEPER)).hasAttribute("value", "2");
    feed(ODD_PLAYER, MARKUP, 1);

    assertThat(tab.panel("News")).containsText("Achievement unlocked" + KEEPER);
    assertThat(tab.panel("Log")).containsText("animal " + MARKUP);
    assertThat(item(tab.panel("Achievements"), KEEPER)).containsText("Unlocked");
  }

  @Test
  void whatHappensWhileTheStreamIsDownIsToastedOnceItIsBack() {
    tab.page.route("**/stream?*", Route::abort);
    tab.visit("players", "..");
    assertThat(tab.main()).containsText("Reconnecting");

    zoo.post("..", "swept", Map.of("cages", 20));
    Locator entries = tab.panel("Log").getByRole(LISTITEM);
    tab.page.unrouteAll();

    assertThat(tab.panel("News")).containsText("Sweeper");
    assertThat(entries).hasCount(15);
    tab.button("Show more").click();
    assertThat(entries).hasCount(20);
  }

  @Test
  void whyNotTellsTheStoryAndCancellingEndsTheJob() {
    feed("di", "emu", 2);
    tab.visit("players", "di");
    var ended = new ArrayList<Request>();
    tab.page.onRequestFailed(ended::add);

    // Held back, since a log this short would be read before anyone could cancel.
    tab.page.route("**/explain", held -> {});
    tab.page.waitForRequest("**/explain", () -> tab.button("Why not? " + KEEPER).click());
    tab.button("Cancel").click();
    tab.page.waitForCondition(() -> ended.stream().anyMatch(r -> r.url().endsWith("/explain")));
    tab.page.unrouteAll();

    tab.button("Why not? " + KEEPER).click();
    assertThat(tab.dialog()).containsText("counted: 2 of 3");
    tab.button("Close").click();
  }

  @Test
  void grantAndRevokeWorkByKeyboardAlone() {
    tab.visit("players", "eve");
    Locator keeper = item(tab.panel("Achievements"), KEEPER);

    tab.tabTo(tab.button("Grant " + KEEPER));
    tab.page.keyboard().type("\nLost in an outage");
    tab.tabTo(tab.named(TEXTBOX, "Your name"));
    tab.page.keyboard().type("support\n");
    assertThat(keeper).containsText("Unlocked");

    tab.tabTo(tab.button("Revoke " + KEEPER));
    tab.page.keyboard().press("Enter");
    assertThat(tab.dialog()).containsText("Paid rewards stay paid.");
    tab.page.keyboard().press("Escape");
    assertThat(tab.button("Revoke " + KEEPER)).isFocused();
    tab.page.keyboard().type("\nThe wrong player\n");
    assertThat(keeper).not().containsText("Unlocked");
    assertThat(tab.panel("Log").locator("[data-kind=revoked]")).hasCount(1);
  }

  @Test
  void grantThatIsSentAgainFromOneDialogIsStoredOnce() {
    var answers = new ArrayList<String>();
    tab.page.route(
        "**/v1/admin/grant",
        route -> {
          answers.add(route.fetch().text());
          route.fulfill(new Route.FulfillOptions().setBody(answers.size() == 1 ? "lost" : "{}"));
        });
    tab.visit("players", "ida");

    tab.button("Grant " + KEEPER).click();
    tab.page.keyboard().type("Lost in an outage");
    tab.named(TEXTBOX, "Your name").fill("support");
    tab.named(TEXTBOX, "Your name").press("Enter");
    assertThat(tab.dialog()).containsText("does not answer");
    tab.named(TEXTBOX, "Your name").press("Enter");
    tab.page.waitForCondition(() -> answers.size() == 2);

    org.assertj.core.api.Assertions.assertThat(answers.get(1))
        .contains("\"command\"")
        .isEqualTo(answers.get(0));
  }

  @Test
  void standingsShowPlacesAndATeamsProgress() {
    feed("finn", "whale", 1);
    feed("<u>gus</u>", "whale", 2);
    tab.visit("standings");

    assertThat(tab.panel("animal whale").getByRole(LINK))
        .hasText(new String[] {"<u>gus</u>", "finn"});
    tab.named(TEXTBOX, "One scope: animal").fill("<i>yak</i>");
    tab.button("Look up").click();
    assertThat(tab.panel("animal whale")).hasCount(0);
    tab.named(LINK, "Feast").click();
    assertThat(tab.panel("world")).containsText("3 of 1,000");
  }

  @Test
  void rejectGivesItsReason() {
    zoo.post("hana", "fed", Map.of("id", "<i>e/1</i>", "amount", MARKUP));
    tab.visit("rejects");

    Locator reject = item(tab.main(), "hana");
    assertThat(reject).containsText("Bad attribute");
    assertThat(reject).containsText(MARKUP);
    reject.getByText("The event", new Locator.GetByTextOptions().setExact(true)).click();
    assertThat(reject.getByText("<i>e/1</i>").first()).isVisible();
  }

  @Test
  void pageThatLosesLaurelSaysSoAndRecovers() {
    feed("ivy", "emu", 3);
    tab.page.route("**/v1/unlocks?*", Route::abort);
    tab.visit("");
    Locator feed = tab.panel("Latest unlocks");
    assertThat(feed.getByRole(ALERT)).containsText("Laurel does not answer");

    tab.page.unrouteAll();
    assertThat(feed).containsText("ivy unlocked");
    tab.page.route("**/v1/unlocks?*", Route::abort);

    assertThat(feed.getByRole(ALERT)).containsText("This is how things stood at");
    assertThat(feed).containsText("ivy unlocked");
  }

  @Test
  void readKeySeesTheGameButNothingOfAnAdmins() {
    try (Tab reader = chromium.open(zoo.url())) {
      reader.signIn("not-a-key-of-this-game");
      assertThat(reader.page.getByRole(ALERT)).containsText("not one of");
      reader.signIn(Zoo.INGEST_KEY);
      assertThat(reader.page.getByRole(ALERT)).containsText("cannot read");
      reader.signIn(Zoo.READ_KEY);
      reader.named(LINK, "Achievements").waitFor();

      reader.visit("players", "jo");
      assertThat(reader.panel("Achievements")).containsText(KEEPER);
      assertThat(reader.main()).not().containsText(Pattern.compile("Secret|Grant|Why not"));
      reader.visit("rejects");
      reader.page.reload();
      assertThat(reader.main()).containsText("This needs an admin key");

      reader.button("Sign out").click();
      reader.page.reload();
      assertThat(reader.named(TEXTBOX, "Key")).isFocused();
    }
  }

  @Test
  void everyPageFitsANarrowScreenInTheDark() {
    String wide = "W".repeat(120);
    feed(wide, wide, 3);
    feed(wide, wide, wide);
    tab.page.setViewportSize(340, 700);
    tab.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    Locator root = tab.page.locator("html");
    assertThat(root).hasCSS("color-scheme", "dark");

    Map.of(
            "",
            wide + " unlocked",
            "achievements",
            "Rarity is the share",
            "achievements/keeper",
            "target 3",
            "players",
            "lately",
            "players/" + wide,
            "animal " + wide,
            "standings",
            "entered",
            "rejects",
            "Bad attribute")
        .forEach(
            (address, words) -> {
              tab.visit(address);
              assertThat(tab.main()).containsText(words);
              assertThat(tab.main()).not().containsText("Loading");
              assertThat(root).hasJSProperty("scrollWidth", 340);
            });
    tab.button("Light theme").click();
    assertThat(root).hasCSS("color-scheme", "light");
    tab.page.setViewportSize(1280, 720);
  }
}
