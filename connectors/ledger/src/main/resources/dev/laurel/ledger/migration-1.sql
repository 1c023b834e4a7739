-- Names this ledger's consumer group, so that a new database starts from the first unlock.
CREATE TABLE laurel.ledger (id text PRIMARY KEY);
INSERT INTO laurel.ledger VALUES (left(replace(gen_random_uuid()::text, '-', ''), 12));

CREATE TABLE laurel.unlocks (
  id          text COLLATE "C" PRIMARY KEY,
  game        text NOT NULL,
  player      text NOT NULL,
  owner       text,
  achievement text NOT NULL,
  tier        integer NOT NULL,
  scope       text[] NOT NULL,
  occurrence  bigint NOT NULL,
  time        timestamptz NOT NULL,
  event       text,
  progress    numeric NOT NULL,
  points      bigint NOT NULL,
  reward      jsonb NOT NULL,
  tags        text[] NOT NULL,
  place       integer,
  cost        bigint,
  context     jsonb NOT NULL,
  sequence    bigint NOT NULL,
  source      text NOT NULL,
  paid_at     timestamptz NOT NULL DEFAULT now()
);

-- A number is an amount with no item. Any other value, and each element of a list, is one item.
CREATE TABLE laurel.reward_lines (
  unlock_id text COLLATE "C" NOT NULL,
  game      text NOT NULL,
  player    text NOT NULL,
  name      text NOT NULL,
  item      text,
  amount    numeric NOT NULL
);

-- Not B-trees, which refuse the longest ids that a player may have.
CREATE INDEX unlocks_player ON laurel.unlocks USING spgist (player);
CREATE INDEX reward_lines_player ON laurel.reward_lines USING spgist (player);

CREATE VIEW laurel.balances AS
  SELECT game, player, name, item, sum(amount) AS amount
  FROM laurel.reward_lines
  GROUP BY game, player, name, item;

CREATE VIEW laurel.scores AS
  SELECT game, player, count(*) AS unlocks, sum(points) AS points
  FROM laurel.unlocks
  GROUP BY game, player;
