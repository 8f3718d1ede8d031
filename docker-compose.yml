# Put two secrets in .env first:
#   printf 'POSTGRES_PASSWORD=%s\nCOUNTERSIGN_SECRET=%s\n' "$(openssl rand -hex 24)" "$(openssl rand -hex 32)" > .env
#
# docker compose up                               one node, at http://127.0.0.1:3000
# PROXIES=1 docker compose --profile cluster up   also a second node, and a proxy for both at http://127.0.0.1:8080
# docker compose exec server countersign token me --roles reviewer,operator

name: countersign

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  # A node takes up to 25 seconds, or its --shutdown-timeout, to finish the steps that it has in hand.
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://countersign@postgres:5432/countersign
    # Apart from the URL, so that it needs no escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, for example from openssl rand -hex 24}
    COUNTERSIGN_SECRET: ${COUNTERSIGN_SECRET:?set it in .env, for example from openssl rand -hex 32}
    OPENAI_API_KEY:
    OPENAI_BASE_URL:
    OPENAI_MODEL:
    # The desk's `auth.proxies`. Leave it unset while others can reach a node directly.
    PROXIES:
  volumes:
    # The example shop's files. Nodes can share them safely.
    - shop:/app/.countersign
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the temporary server of the first set-up does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, countersign]
      interval: 3s
      timeout: 3s
      retries: 30

  server:
    <<: *node
    ports:
      - ${BIND_ADDRESS:-127.0.0.1}:${PORT:-3000}:3000

  server-2:
    <<: *node
    profiles: [cluster]

  proxy:
    image: haproxy:3.2-alpine
    profiles: [cluster]
    restart: unless-stopped
    environment:
      LISTEN: :8080
      NODE_1: server:3000
      NODE_2: server-2:3000
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - ${BIND_ADDRESS:-127.0.0.1}:${PROXY_PORT:-8080}:8080
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/readyz']
      interval: 10s
      timeout: 5s
    depends_on:
      server:
        condition: service_healthy
      server-2:
        condition: service_healthy

volumes:
  postgres:
  shop:
