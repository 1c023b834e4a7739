# Apache Kafka and two Laurel instances that share the work of the example game.
#
#   for kind in INGEST READ ADMIN; do echo "LAUREL_${kind}_KEY=$(openssl rand -hex 32)"; done >> .env
#   docker compose up --build --detach
#   ./laurel send --wait examples/arena/events.jsonl
#   ./laurel tail unlocks --from-beginning
#
# The console and the API are at http://127.0.0.1:8080, and the second instance's at 8081.

x-laurel: &laurel
  build: .
  restart: unless-stopped
  stop_grace_period: 40s
  environment:
    LAUREL_INGEST_KEY: ${LAUREL_INGEST_KEY:?Put a key in .env, as at the top of docker-compose.yml}
    LAUREL_READ_KEY: ${LAUREL_READ_KEY:?Put a key in .env, as at the top of docker-compose.yml}
    LAUREL_ADMIN_KEY: ${LAUREL_ADMIN_KEY:?Put a key in .env, as at the top of docker-compose.yml}
    LAUREL_TOKEN_SECRET: ${LAUREL_TOKEN_SECRET:-}
    LAUREL_SCHEMA_REGISTRY: ${LAUREL_SCHEMA_REGISTRY:-}
  depends_on:
    kafka:
      condition: service_healthy

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    ports:
      - "127.0.0.1:9092:29092"
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: SERVICES://:9092,HOST://:29092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:9092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_RETENTION_MINUTES: 2147483647
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 10s
      timeout: 20s
      retries: 12

  laurel-1:
    <<: *laurel
    command: [run, --catalog, /game/catalog.yaml, --bootstrap-server, "kafka:9092", --data, /data,
      --http-host, 0.0.0.0, --http-advertise, laurel-1]
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - ./examples/arena:/game:ro
      - laurel-1:/data

  laurel-2:
    <<: *laurel
    command: [run, --catalog, /game/catalog.yaml, --bootstrap-server, "kafka:9092", --data, /data,
      --http-host, 0.0.0.0, --http-advertise, laurel-2]
    ports:
      - "127.0.0.1:8081:8080"
    volumes:
      - ./examples/arena:/game:ro
      - laurel-2:/data

  # docker compose --profile ledger up --build --detach
  # docker compose exec postgres psql -U laurel -c 'SELECT * FROM laurel.balances'
  postgres:
    profiles: [ledger]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: laurel
      POSTGRES_PASSWORD: &ledger-password "${LEDGER_PASSWORD:-laurel}"
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, laurel]
      interval: 5s
      retries: 12

  ledger:
    <<: *laurel
    profiles: [ledger]
    command: [connect, ledger, --jdbc, "jdbc:postgresql://postgres/laurel?user=laurel", --game, arena, --bootstrap-server, "kafka:9092"]
    environment:
      PGPASSWORD: *ledger-password
    depends_on:
      postgres:
        condition: service_healthy
      laurel-1:
        condition: service_started

  # LAUREL_SCHEMA_REGISTRY=http://registry:8080/apis/ccompat/v7 docker compose --profile registry up --build --detach
  registry:
    profiles: [registry]
    image: apicurio/apicurio-registry:3.0.9
    restart: unless-stopped
    ports:
      - "127.0.0.1:8085:8080"
    environment:
      # In memory, as by default, a restart would give the ids to other schemas.
      APICURIO_DATASOURCE_URL: jdbc:h2:file:/var/tmp/registry;WRITE_DELAY=0
    volumes:
      - registry:/var/tmp

volumes:
  registry:
  postgres:
  kafka:
  laurel-1:
  laurel-2:
