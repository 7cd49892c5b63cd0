# Two workers, PostgreSQL and Redis, for the host's nginx (nginx.conf) to stand in front of.
#
# One version runs at a time. To upgrade, pull, and then:
#   docker compose build && docker compose stop worker1 worker2 && docker compose up --detach --wait

x-worker: &worker
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    BSPOKER_SITE_URL: ${BSPOKER_SITE_URL:?set it in deploy/.env, like https://example.org}
    # The host's nginx arrives from Docker's gateway. Nothing else can reach the ports below.
    BSPOKER_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    DATABASE_URL: postgres://bspoker:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/bspoker
    REDIS_URL: redis://redis:6379/0
  env_file: .env
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  stop_grace_period: 15s
  restart: unless-stopped

services:
  worker1:
    <<: *worker
    ports: ["127.0.0.1:8001:8000"]

  worker2:
    <<: *worker
    ports: ["127.0.0.1:8002:8000"]

  postgres:
    image: postgres:17
    # It would otherwise log any statement that fails, with the hidden cards in it.
    command: postgres -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: bspoker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "bspoker"]
      interval: 3s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    # It holds nothing that cannot be lost.
    command: ["redis-server", "--save", ""]
    restart: unless-stopped

volumes:
  data:
  database:
