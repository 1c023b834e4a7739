package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Unlock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

public final class Samples {
  private Samples() {}

  public static Unlock unlock(String player, long sequence) {
    return Unlock.newBuilder()
        .setId(player + sequence)
        .setSequence(sequence)
        .setGame("zoo")
        .setPlayer(player)
        .setAchievement("keeper")
        .setTier(1)
        .setScope(List.of())
        .setOccurrence(1)
        .setTime(Instant.EPOCH)
        .setProgress(1L)
        .setPoints(5)
        .setReward(Map.of("coins", 10L))
        .setTags(List.of("rare"))
        .setContext(Map.of())
        .setSource(Source.LIVE)
        .build();
  }

  public static Notice relocked(String player, long sequence) {
    return Notice.newBuilder()
        .setKind(NoticeKind.RELOCKED)
        .setSequence(sequence)
        .setGame("zoo")
        .setPlayer(player)
        .setAchievement("keeper")
        .setTier(1)
        .setScope(List.of())
        .setTime(Instant.EPOCH)
        .build();
  }
}
