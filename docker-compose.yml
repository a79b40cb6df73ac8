# Microcycle on Airflow's CeleryExecutor. docs/deployment.md explains it.
#   docker compose up --detach --wait --scale worker=2
name: microcycle

x-health: &health
  interval: 30s
  timeout: 25s
  retries: 5
  start_period: 120s

x-node: &node
  build: .
  user: "${MICROCYCLE_UID:-1000}:1000"
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # config/airflow.cfg holds the rest. deploy/node.py adds the secrets.
  environment:
    AIRFLOW__API__BASE_URL: http://127.0.0.1:${MICROCYCLE_PORT:-8080}
    AIRFLOW__CELERY__WORKER_CONCURRENCY: "2"
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__PARALLELISM: "32"
    AIRFLOW__LOGGING__BASE_LOG_FOLDER: /state/logs
    MICROCYCLE_HOME: /state/home
    MICROCYCLE_PROJECT: /project
    MICROCYCLE_SECRETS: /secrets
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_DATABASE: neo4j
    POSTGRES_ADDRESS: postgres:5432
    REDIS_ADDRESS: redis:6379
  volumes:
    - .:/project:ro
    - secrets:/secrets:ro
    - state:/state
  tmpfs: [/tmp]
  depends_on: &after-migration
    migrate: {condition: service_completed_successfully}
    neo4j: {condition: service_healthy}
    redis: {condition: service_healthy}

x-server: &server
  restart: unless-stopped
  depends_on:
    secrets: {condition: service_completed_successfully}

services:
  secrets:
    build: .
    entrypoint: [python, /opt/microcycle/deploy/make_secrets.py, /secrets]
    network_mode: none
    volumes: ["secrets:/secrets"]

  postgres:
    <<: *server
    image: postgres:15.18-bookworm
    environment:
      POSTGRES_USER: airflow
      POSTGRES_DB: airflow
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    volumes: ["secrets:/secrets:ro", "postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, airflow]

  redis:
    <<: *server
    image: redis:7.2.11-bookworm
    command: [redis-server, /secrets/redis.conf, --appendonly, "yes"]
    volumes: ["secrets:/secrets:ro", "redis:/data"]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis) redis-cli ping | grep -q PONG"]

  neo4j:
    <<: *server
    image: neo4j:5.26.30-community
    environment:
      NEO4J_AUTH_FILE: /secrets/neo4j_auth
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: ["secrets:/secrets:ro", "neo4j:/data"]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "NEO4J_PASSWORD=$$(cat /secrets/neo4j) cypher-shell -u neo4j 'RETURN 1'"]

  migrate:
    <<: *node
    command: [airflow, db, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  api-server:
    <<: *node
    command: [airflow, api-server, --host, 0.0.0.0, --port, "8080"]
    ports: ["127.0.0.1:${MICROCYCLE_PORT:-8080}:8080"]
    healthcheck:
      <<: *health
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8080/api/v2/monitor/health")

  dag-processor:
    <<: *node
    command: [airflow, dag-processor]
    healthcheck:
      <<: *health
      test: [CMD, /opt/microcycle/deploy/node.py, airflow, jobs, check, --job-type, DagProcessorJob]

  # Logs are in a shared volume, so nothing needs Airflow's log servers.
  scheduler:
    <<: *node
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *health
      test: [CMD, /opt/microcycle/deploy/node.py, airflow, jobs, check, --job-type, SchedulerJob]

  worker:
    <<: *node
    command: [airflow, celery, worker, --skip-serve-logs, --pid, /tmp/worker.pid]
    stop_grace_period: 5m
    depends_on:
      <<: *after-migration
      api-server: {condition: service_healthy}
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - >-
          /opt/microcycle/deploy/node.py celery
          --app airflow.providers.celery.executors.celery_executor.app
          inspect ping --timeout 10 --destination celery@$$(hostname)

  # docker compose run --rm cli microcycle status
  cli:
    <<: *node
    profiles: [cli]
    command: [microcycle, --help]
    restart: "no"
    working_dir: /project

volumes:
  neo4j:
  postgres:
  redis:
  secrets:
  state:
